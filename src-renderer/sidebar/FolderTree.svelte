<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import CircleMinus from '@lucide/svelte/icons/circle-minus';
  import Folder from '@lucide/svelte/icons/folder';
  import { SvelteSet } from 'svelte/reactivity';
  import { getApp } from '../app/context.ts';
  import IconButton from '../controls/IconButton.svelte';
  import { answer, engine } from '../engine.ts';
  import { removeFolder } from '../folders/folder-actions.ts';
  import { fetched } from '../latest.svelte.ts';
  import FolderTree from './FolderTree.svelte';
  import SidebarLink from './SidebarLink.svelte';

  let { parent, depth = 0 }: { parent?: string; depth?: number } = $props();
  const app = getApp();
  const opened = new SvelteSet<string>();
  const folders = fetched(
    (options) => answer(engine.tree.$post({ json: { parent } }, options)),
    () => app.library.revision,
  );
</script>

<ul>
  {#each folders.value ?? [] as { path, name, photos, hasFolders } (path)}
    {const isOpen = $derived(opened.has(path))}
    <li>
      <SidebarLink
        place={{ view: 'folder', path }}
        label={name}
        title={path}
        count={photos}
        {depth}
        actions={() => [[{ label: 'Remove from the library…', icon: CircleMinus, run: () => removeFolder(app, path) }]]}
      >
        <span class="quiet">
          {#if hasFolders}
            <IconButton
              icon={isOpen ? ChevronDown : ChevronRight}
              label="Folders in {name}"
              small
              aria-expanded={isOpen}
              onclick={() => opened.delete(path) || opened.add(path)}
            />
          {:else}
            <Folder size={17} />
          {/if}
        </span>
      </SidebarLink>
      {#if isOpen}<FolderTree parent={path} depth={depth + 1} />{/if}
    </li>
  {/each}
</ul>

<style>
  span {
    display: grid;
    flex: none;
    place-items: center;
    width: 25px;
    margin-left: 6px;
  }
</style>
