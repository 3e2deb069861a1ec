<script lang="ts">
  import ImageUp from '@lucide/svelte/icons/image-up';
  import Shuffle from '@lucide/svelte/icons/shuffle';
  import { checkQueryPicture } from '../../src-main/system/limits.ts';
  import { getApp } from '../app/context.ts';
  import { pickFile } from '../controls/files.ts';
  import IconButton from '../controls/IconButton.svelte';
  import Thumbnail from '../controls/Thumbnail.svelte';
  import { answer, engine } from '../engine.ts';
  import { fetched } from '../latest.svelte.ts';
  import { choices } from './choices.svelte.ts';
  import { type Run, samplesOf } from './sources.ts';

  let { run }: { run?: Run } = $props();
  const { notices } = getApp();

  let round = $state(0);
  const samples = fetched((options) => samplesOf(run, round, options));
  const { picture } = $derived(choices);
  $effect(() => void (choices.picture ??= samples.value?.[0]));

  async function take(file: File) {
    checkQueryPicture(file.size);
    const example = await answer(engine.examples.$post({}, { init: { body: file } }));
    choices.picture = { name: file.name, file, example };
  }
  const pick = () => pickFile((file) => notices.attempt(() => take(file)));
</script>

<div class="query">
  <div class="picture">
    {#if picture}<Thumbnail of={picture} fit="contain" />{/if}
  </div>
  <div class="line">
    <p class={['clipped', { error: samples.error }]} title={picture?.name}>{samples.error ?? picture?.name}</p>
    <IconButton icon={Shuffle} label="Offer other pictures" onclick={() => round++} />
    {#if run?.encodesText !== false}
      <button class="button" onclick={pick}><ImageUp size={16} /> Choose a picture</button>
    {/if}
  </div>
  <ul aria-label="Pictures to ask with">
    {#each samples.value ?? [] as sample (sample.example)}
      <li>
        <button
          aria-label={sample.name}
          title={sample.name}
          aria-pressed={sample.example === picture?.example}
          onclick={() => (choices.picture = sample)}
        >
          <Thumbnail of={sample} />
        </button>
      </li>
    {/each}
  </ul>
</div>

<style>
  .query {
    display: grid;
    grid-template-columns: 144px minmax(0, 1fr);
    gap: 8px 14px;
  }
  .picture {
    grid-row: span 2;
    height: 104px;
    overflow: hidden;
    border-radius: 8px;
    background: var(--sunken);
  }
  .line {
    display: flex;
    gap: 6px;
    align-items: center;
  }
  p {
    flex: 1;
    font-weight: 550;
  }
  ul {
    display: grid;
    grid-template-columns: repeat(12, minmax(56px, 1fr));
    gap: 4px;
    min-height: 68px;
    margin: -2px;
    padding: 2px;
    overflow-x: auto;
  }
  li button {
    display: block;
    width: 100%;
    height: 64px;
    overflow: hidden;
    border-radius: 6px;
  }
  [aria-pressed='true'] {
    box-shadow: 0 0 0 2px var(--accent);
  }
</style>
