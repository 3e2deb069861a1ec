<script lang="ts">
  import type { Hit } from './sources.ts';

  let { hits, furthest }: { hits: Hit[]; furthest: number } = $props();
  const distances = $derived(hits.map(({ distance }) => distance));
  const [least, most] = $derived([Math.min(...distances), Math.max(...distances)]);
  const range = $derived(least === most ? `${least}` : `${least} to ${most}`);
</script>

<figure>
  <div aria-hidden="true">
    {#each distances as distance, index (index)}
      <span style:height="{(100 * distance) / furthest}%" title="Rank {index + 1}: distance {distance}"></span>
    {/each}
  </div>
  <figcaption class="quiet">Hamming distance by rank: {range}</figcaption>
</figure>

<style>
  figure {
    margin: 0;
  }
  div {
    display: grid;
    grid-template-columns: repeat(30, 1fr);
    place-items: end center;
    height: 36px;
    border-bottom: 1px solid var(--line);
  }
  span {
    width: min(7px, 70%);
    min-height: 1px;
    border-radius: 2px 2px 0 0;
    background: var(--accent);
  }
  figcaption {
    margin-top: 2px;
    font-size: 0.86rem;
  }
</style>
