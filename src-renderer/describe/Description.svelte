<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import SearchX from '@lucide/svelte/icons/search-x';
  import { checkQueryPicture } from '../../src-main/system/limits.ts';
  import { getApp } from '../app/context.ts';
  import type { Example, Subject } from '../app/places.ts';
  import Blank from '../controls/Blank.svelte';
  import Loaded from '../controls/Loaded.svelte';
  import Thumbnail from '../controls/Thumbnail.svelte';
  import { answer, engine } from '../engine.ts';
  import { fetched } from '../latest.svelte.ts';
  import ResultGrid from '../search/ResultGrid.svelte';
  import { forEngine } from '../search/search-place.ts';
  import { PhotoWords } from '../viewer/photo-words.svelte.ts';
  import ClosestCaptions from './ClosestCaptions.svelte';
  import SuggestedKeywords from './SuggestedKeywords.svelte';

  let { subject }: { subject: Subject } = $props();
  const app = getApp();
  const { visit } = app.navigation;
  const [CAPTIONS, SIMILAR] = [10, 60];

  const photoId = $derived('photoId' in subject ? subject.photoId : undefined);
  const words = new PhotoWords(app, () => photoId);

  async function exampleOf({ init }: { init: RequestInit }): Promise<Example> {
    if ('photoId' in subject) return subject;
    const { file } = subject;
    checkQueryPicture(file.size);
    return { file, embedding: await answer(engine.examples.$post({}, { init: { ...init, body: file } })) };
  }

  const described = fetched(async (options) => {
    const example = await exampleOf(options);
    const [description, { results }] = await Promise.all([
      answer(engine.describe.$post({ json: { example: forEngine(example), top: CAPTIONS } }, options)),
      answer(engine.search.$post({ json: { like: [forEngine(example)], top: SIMILAR, all: true } }, options)),
    ]);
    return { ...description, example, similar: results.filter(({ id }) => id !== photoId) };
  });

  function refine(example: Example) {
    app.navigation.go({ view: 'search', text: '', like: [example] });
    void app.focusSearch();
  }
</script>

<Loaded from={described} waiting="Looking at the picture" failure="This picture cannot be described">
  {#snippet children({ keywords, captions, example, similar })}
    <div class="columns">
      <section class="words" aria-label="Words for the picture">
        <div class="picture"><Thumbnail of={subject} fit="contain" /></div>
        <SuggestedKeywords keywords={keywords.map(({ text }) => text)} {words} />
        <ClosestCaptions {captions} {words} />
      </section>
      <section class="similar" aria-label="Photos like it">
        <header>
          <h2 class="label">Similar photos</h2>
          <button class="button plain" onclick={() => refine(example)}>
            <Search size={16} /> Refine with words
          </button>
        </header>
        {#if similar.length > 0}
          <ResultGrid results={similar} {visit} label="Similar photos" />
        {:else}
          <Blank icon={SearchX} title="No photos like it" />
        {/if}
      </section>
    </div>
  {/snippet}
</Loaded>

<style>
  .columns {
    display: grid;
    flex: 1;
    grid-template-columns: clamp(19rem, 38%, 32rem) minmax(0, 1fr);
    min-height: 0;
  }
  .words {
    display: flex;
    flex-direction: column;
    gap: 20px;
    padding: 4px 4px 24px 20px;
    overflow-y: auto;
  }
  .picture {
    flex: none;
    height: clamp(120px, 50vh - 170px, 320px);
    overflow: hidden;
    border-radius: 10px;
    background: var(--sunken);
  }
  .similar {
    display: flex;
    flex-direction: column;
  }
  header {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: 0 16px 4px 20px;
  }
</style>
