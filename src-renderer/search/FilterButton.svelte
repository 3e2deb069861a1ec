<script lang="ts">
  import ListFilter from '@lucide/svelte/icons/list-filter';
  import { getApp } from '../app/context.ts';
  import type { Search } from '../app/places.ts';
  import { filterMenu } from './filter-menu.ts';

  let { search = { view: 'search', text: '' } }: { search?: Search } = $props();
  const app = getApp();
</script>

<button
  class="button plain"
  aria-haspopup="menu"
  onclick={(event) => app.overlays.menu(event, filterMenu(app, search))}
>
  <ListFilter size={16} /> Filter
</button>
