<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import X from '@lucide/svelte/icons/x';
  import { getApp } from '../app/context.ts';
  import Thumbnail from '../controls/Thumbnail.svelte';
  import { listingOf } from '../grid/listing.ts';
  import { Viewing } from '../viewer/viewing.svelte.ts';
  import { fileName } from '../wording.ts';
  import Code from './Code.svelte';
  import Distances from './Distances.svelte';
  import { type Hit, pictureUrl, type Run, type Study } from './sources.ts';

  interface Props {
    run?: Run;
    study: Study;
    /** What was found. */
    kind: 'image' | 'text';
    /** The ids that are in both rankings. */
    shared: Set<number>;
    furthest: number;
  }

  let { run, study, kind, shared, furthest }: Props = $props();
  const app = getApp();
  const { hits } = $derived(study);

  const nameOf = ({ text, photo }: Hit) => text ?? fileName(photo!.path);

  function view(index: number, button: HTMLElement) {
    // Several captions may have one photo.
    const shown = kind === 'image' ? hits : [hits[index]!];
    const listing = listingOf(shown.map(({ photo }) => photo!));
    app.viewing = new Viewing(listing, kind === 'image' ? index : 0, () => button.focus());
  }
</script>

{#if hits.length === 0}
  <p class="quiet">{kind === 'text' ? 'Your photos have no captions to find.' : 'No photo fits.'}</p>
{:else}
  <Distances {hits} {furthest} />
  <ol class={kind}>
    {#each hits as hit, index (hit.id)}
      {const name = $derived(nameOf(hit))}
      <li>
        {#if hit.photo}
          <button class="picture" aria-label={name} title={name} onclick={(event) => view(index, event.currentTarget)}>
            <Thumbnail of={{ url: pictureUrl(run, hit) }} />
          </button>
        {:else}
          <div class="picture" role="img" aria-label={name} title={name}>
            <Thumbnail of={{ url: pictureUrl(run, hit) }} standIn={kind === 'image' ? name : undefined} />
          </div>
        {/if}
        {#if kind === 'text'}<p class="words" title={name}>{name}</p>{/if}
        <div class="code">
          <Code code={hit.code} against={study.code} />
          <p class="facts">
            <span class="quiet rank">{index + 1}</span>
            {#if hit.relevant !== undefined}
              {const meaning = $derived(
                hit.relevant ? 'Shares a label with the query' : 'Shares no label with the query',
              )}
              <span class={['mark', { error: !hit.relevant }]} role="img" aria-label={meaning} title={meaning}>
                {#if hit.relevant}<Check size={13} />{:else}<X size={13} />{/if}
              </span>
            {/if}
            {#if shared.has(hit.id)}<span class="both" title="It is in both rankings">both</span>{/if}
            <strong title="Hamming distance">
              <span class="unseen">distance</span> <small aria-hidden="true">d</small>
              {hit.distance}
            </strong>
          </p>
        </div>
      </li>
    {/each}
  </ol>
{/if}

<style>
  ol,
  li {
    display: grid;
    position: relative;
  }
  .image {
    grid-template-columns: repeat(auto-fill, minmax(94px, 1fr));
    gap: 10px 8px;
  }
  .image li {
    gap: 5px;
  }
  .text li {
    grid-template-columns: 44px minmax(0, 1fr) 96px;
    gap: 10px;
    align-items: center;
    height: 68px;
    border-top: 1px solid var(--line);
  }
  .picture {
    overflow: hidden;
    border-radius: 6px;
    outline-offset: 2px;
    aspect-ratio: 1;
  }
  button:hover {
    filter: brightness(0.92);
  }
  .words {
    display: -webkit-box;
    overflow: hidden;
    font-size: 0.93rem;
    line-height: 1.3;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
  .facts {
    display: flex;
    gap: 3px;
    align-items: center;
    margin-top: 3px;
    font-size: 0.82rem;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .mark {
    display: flex;
  }
  .both {
    padding: 0 4px;
    border-radius: 4px;
    background: var(--sunken);
    font-size: 0.76rem;
  }
  strong {
    margin-left: auto;
    font-weight: 600;
  }
  small {
    color: var(--quiet);
    font: inherit;
    font-weight: 400;
  }
</style>
