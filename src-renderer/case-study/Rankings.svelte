<script lang="ts">
  import Info from '@lucide/svelte/icons/info';
  import { getApp } from '../app/context.ts';
  import Blank from '../controls/Blank.svelte';
  import Loaded from '../controls/Loaded.svelte';
  import { answer, engine } from '../engine.ts';
  import { fetched } from '../latest.svelte.ts';
  import { numeral } from '../wording.ts';
  import Code from './Code.svelte';
  import Ranking from './Ranking.svelte';
  import { type Codes, METHOD_NAMES, type Query, type Run } from './sources.ts';

  let { run, method, bits, query }: Codes & { run?: Run; query: Query } = $props();
  const { library } = getApp();

  // As text, so that nothing is asked again when the same choices come in new objects.
  const asked = $derived(JSON.stringify({ run: run?.id, method, bits, query }));
  const version = $derived(run ? '' : `${library.restingRevision} ${JSON.stringify(library.status?.codes)}`);
  const hasExact = $derived(run?.encodesText ?? true);
  const ranked = (rank: 'hash' | 'exact') =>
    fetched(
      (options) => {
        const json = { ...(JSON.parse(asked) as Codes & { run?: string; query: Query }), rank };
        if (rank === 'exact' && !hasExact) return Promise.resolve({ code: '', hits: [] });
        return answer(engine.study.$post({ json }, options));
      },
      () => version,
    );
  const [hash, exact] = [ranked('hash'), ranked('exact')];

  const kind = $derived('text' in query ? 'image' : 'text');
  const [hashHits, exactHits] = $derived([hash, exact].map(({ value, error }) => (error ? [] : (value?.hits ?? []))));
  const isSettled = $derived(!hash.loading && !exact.loading && exactHits!.length > 0);
  const shared = $derived(
    new Set(isSettled ? hashHits!.map(({ id }) => id).filter((id) => exactHits!.some((hit) => hit.id === id)) : []),
  );
  /** Both charts are drawn to one scale. */
  const furthest = $derived(Math.max(1, ...[...hashHits!, ...exactHits!].map(({ distance }) => distance)));
  const maker = $derived(
    method === 'adversarial' ? `, learnt from ${run ? 'the labels' : 'your keywords'}` : ` by ${METHOD_NAMES[method]}`,
  );
  const among = $derived(run ? ` of ${numeral(run.database)}` : '');
</script>

<Loaded from={hash} waiting="Ranking" failure="This query cannot be ranked">
  {#snippet children(study)}
    <div class="key">
      <div class="code"><Code code={study.code} label="The query's code, {study.code} in hexadecimal" /></div>
      <p>
        <strong>The query’s code</strong>
        <span class="quiet">{4 * study.code.length} bits{maker}.</span>
        <span class="quiet">In a result, <i></i> is a bit that differs from it.</span>
      </p>
    </div>
    <div class="columns">
      <section aria-label="By Hamming distance" aria-busy={hash.loading}>
        <hgroup>
          <h2>By Hamming distance</h2>
          <p class="quiet clipped">Top {study.hits.length}{among}</p>
        </hgroup>
        <Ranking {run} {study} {kind} {shared} {furthest} />
      </section>
      <section aria-label="Exact ranking" aria-busy={exact.loading}>
        <hgroup>
          <h2>Exact ranking</h2>
          <p class="quiet clipped" role="status">
            {isSettled ? `${shared.size} of ${exactHits!.length} are in both` : ''}
          </p>
        </hgroup>
        {#if hasExact}
          <Loaded from={exact} waiting="Comparing the embeddings" failure="There is no exact ranking">
            {#snippet children(study)}<Ranking {run} {study} {kind} {shared} {furthest} />{/snippet}
          </Loaded>
        {:else}
          <Blank
            icon={Info}
            title="None for this run"
            text="It needs SigLIP’s features, and this run was made with others."
          />
        {/if}
      </section>
    </div>
  {/snippet}
</Loaded>

<style>
  .key {
    display: flex;
    gap: 16px;
    align-items: center;
    padding: 10px 14px;
    border-radius: 10px;
    background: var(--panel);
  }
  .code {
    flex: 0 0 224px;
  }
  strong {
    margin-right: 4px;
    font-weight: 600;
  }
  i {
    display: inline-block;
    width: 0.7em;
    height: 0.7em;
    background: var(--accent);
  }
  .columns {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 28px;
    align-items: start;
  }
  section {
    display: flex;
    flex-direction: column;
    gap: 8px;
  }
  [aria-busy='true'] :global(ol) {
    opacity: 0.5;
    transition: opacity 0.2s 0.3s;
  }
  hgroup {
    display: flex;
    gap: 10px;
    align-items: baseline;
  }
  h2 {
    flex: none;
  }
</style>
