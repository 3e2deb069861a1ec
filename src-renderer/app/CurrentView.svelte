<script lang="ts">
  import DescribeView from '../describe/DescribeView.svelte';
  import ShelfView from '../library/ShelfView.svelte';
  import SearchView from '../search/SearchView.svelte';
  import { getApp } from './context.ts';
  import { PAGES } from './pages.ts';

  const { navigation } = getApp();
  const { place, id } = $derived(navigation.visit);
</script>

<!-- One search gives way to the next in place, so that photos stay on the screen while the user types. -->
{#if place.view === 'search'}
  <SearchView search={place} />
{:else}
  {#key id}
    {#if place.view === 'describe'}
      <DescribeView subject={place.subject} />
    {:else if place.view === 'page'}
      {const Page = $derived(PAGES[place.page]?.component)}
      <Page />
    {:else}
      <ShelfView shelf={place} />
    {/if}
  {/key}
{/if}
