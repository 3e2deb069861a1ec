<script lang="ts">
  import CornerLeftUp from '@lucide/svelte/icons/corner-left-up';
  import Folder from '@lucide/svelte/icons/folder';
  import type { FolderListing } from '../../src-main/server/client.ts';
  import Dialog from '../app/Dialog.svelte';
  import { answer, engine } from '../engine.ts';
  import { Latest } from '../latest.svelte.ts';

  let { onchoose, onclose }: { onchoose: (folder: string) => void; onclose: () => void } = $props();
  const listing = new Latest<FolderListing>();
  const parent = $derived(listing.value?.parent);
  let typed = $state('');

  async function go(path?: string) {
    const before = typed;
    await listing.load((options) => answer(engine.folders.$get({ query: { path } }, options)));
    if (listing.value && typed === before) typed = listing.value.path;
  }

  async function choose() {
    await go(typed);
    if (listing.value) onchoose(listing.value.path);
  }

  void go();
</script>

<Dialog title="Choose a folder of photos" {onclose}>
  <input
    aria-label="Folder"
    spellcheck="false"
    bind:value={typed}
    onkeydown={({ key }) => key === 'Enter' && go(typed)}
  />
  <ul>
    {#if listing.error}<li class="error" role="alert">{listing.error}</li>{/if}
    {#if parent}
      <li><button class="quiet" onclick={() => go(parent)}><CornerLeftUp size={18} /> Up one folder</button></li>
    {/if}
    {#each listing.value?.folders ?? [] as { name, path } (path)}
      <li><button onclick={() => go(path)}><Folder size={18} /> {name}</button></li>
    {/each}
  </ul>
  <footer>
    <p class="quiet">The folders inside it are included.</p>
    <button class="button primary" disabled={typed.trim() === ''} onclick={choose}>Use this folder</button>
  </footer>
</Dialog>

<style>
  input {
    padding: 0.5em 0.8em;
    border: 0;
    border-radius: 8px;
    background: var(--sunken);
  }
  ul {
    height: 18rem;
    padding: 3px;
    overflow-y: auto;
  }
  li button {
    display: flex;
    gap: 0.6rem;
    align-items: center;
    width: 100%;
    padding: 0.35em 0.6em;
    border-radius: 6px;
  }
  li button:hover {
    background: var(--sunken);
  }
  footer {
    display: flex;
    align-items: center;
    justify-content: space-between;
  }
</style>
