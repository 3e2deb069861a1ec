<script lang="ts">
  import BookImage from '@lucide/svelte/icons/book-image';
  import Bookmark from '@lucide/svelte/icons/bookmark';
  import Images from '@lucide/svelte/icons/images';
  import Plus from '@lucide/svelte/icons/plus';
  import ScanText from '@lucide/svelte/icons/scan-text';
  import icon from '../../resources/icons/icon.svg';
  import { collectionActions, savedSearchActions } from '../actions/kept-actions.ts';
  import Activity from '../activity/Activity.svelte';
  import { getApp } from '../app/context.ts';
  import { PAGES } from '../app/pages.ts';
  import { HOME, pageNamed } from '../app/places.ts';
  import IconButton from '../controls/IconButton.svelte';
  import { addFolders } from '../folders/folder-actions.ts';
  import FolderTree from './FolderTree.svelte';
  import SidebarLink from './SidebarLink.svelte';

  const app = getApp();
  const { kept, library, navigation } = app;
  const problems = $derived(library.status?.problems);
  /** An empty library shows the same, and larger, where its photos will be. */
  const showsActivity = $derived(Boolean(library.status?.photos) || !navigation.isAt(HOME));
</script>

{#snippet pageLink(name: string, count?: number)}
  <SidebarLink place={pageNamed(name)} label={PAGES[name]!.title} icon={PAGES[name]!.icon} {count} />
{/snippet}

<nav aria-label="Library">
  <p class="brand"><img src={icon} alt="" width="28" height="28" /> Hashlight</p>
  <div class="lists">
    <SidebarLink place={HOME} label="All photos" icon={Images} />
    <SidebarLink place={{ view: 'describe' }} label="Describe a picture" icon={ScanText} />
    {#each Object.keys(PAGES).filter((name) => !PAGES[name]!.aside) as name (name)}{@render pageLink(name)}{/each}

    <div class="heading">
      <h2 class="label">Folders</h2>
      <IconButton icon={Plus} label="Add a folder" small onclick={() => app.notices.attempt(() => addFolders(app))} />
    </div>
    <FolderTree />

    <h2 class="heading label">Collections</h2>
    {#each kept.collections as { name, photos } (name)}
      <SidebarLink
        place={{ view: 'collection', name }}
        label={name}
        icon={BookImage}
        count={photos}
        actions={() => collectionActions(app, name)}
      />
    {:else}
      <p class="hint quiet">Select photos to start one.</p>
    {/each}

    {#if kept.searches.length > 0}<h2 class="heading label">Saved searches</h2>{/if}
    {#each kept.searches as saved (saved.name)}
      <SidebarLink
        place={{ view: 'search', text: saved.text, literal: saved.literal }}
        label={saved.name}
        title={saved.text}
        icon={Bookmark}
        actions={() => savedSearchActions(app, saved)}
      />
    {/each}
  </div>
  <div class="foot">
    {#if showsActivity}<div class="activity"><Activity /></div>{/if}
    {#if problems}{@render pageLink('problems', problems)}{/if}
    {@render pageLink('settings')}
  </div>
</nav>

<style>
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    width: clamp(208px, 17vw, 256px);
    border-right: 1px solid var(--line);
    background: var(--panel);
  }
  .brand {
    display: flex;
    flex: none;
    gap: 8px;
    align-items: center;
    height: 56px;
    padding: 0 13px;
    font-size: 1.1rem;
    font-weight: 650;
    letter-spacing: -0.01em;
  }
  .lists {
    flex: 1;
    padding: 4px 8px;
    overflow-y: auto;
  }
  .heading {
    display: flex;
    align-items: center;
    justify-content: space-between;
    height: 28px;
    margin-top: 14px;
    padding: 0 4px 0 10px;
  }
  .hint {
    padding: 2px 10px;
    font-size: 0.9rem;
  }
  .foot {
    padding: 8px;
  }
  .activity:has(:global(*)) {
    margin-bottom: 8px;
  }
</style>
