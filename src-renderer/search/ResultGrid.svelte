<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import type { Found } from '../engine.ts';
  import PhotoGrid from '../grid/PhotoGrid.svelte';
  import { resultsListing } from './results-listing.ts';

  type Props = Omit<ComponentProps<typeof PhotoGrid>, 'listing'> & { results: Found['results'] };

  let { results, ...grid }: Props = $props();
  const opened = new SvelteSet<number>();
  const listing = $derived(resultsListing(results, (id) => opened.has(id)));
</script>

<PhotoGrid {listing} onstack={(id) => opened.delete(id) || opened.add(id)} {...grid} />
