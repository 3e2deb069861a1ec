<script lang="ts">
  import CornerLeftUp from '@lucide/svelte/icons/corner-left-up';
  import Folder from '@lucide/svelte/icons/folder';
  import { onDestroy, tick } from 'svelte';
  import type { FolderListing } from '../../src-main/server/client.ts';
  import Dialog from '../controls/Dialog.svelte';
  import { onKeys } from '../controls/keys.ts';
  import { answer, engine } from '../engine.ts';
  import { Latest } from '../latest.svelte.ts';

  interface Props {
    title: string;
    onchoose: (folder: string) => void;
    onclose: () => void;
  }

  let { title, onchoose, onclose }: Props = $props();
  const listing = new Latest<FolderListing>();
  const parent = $derived(listing.value?.parent);
  let typed = $state('');
  let field: HTMLInputElement;

  async function go(path?: string) {
    const before = typed;
    const found = await listing.load((options) => answer(engine.folders.$get({ query: { path } }, options)));
    if (found && typed === before) typed = found.path;
    return found?.path;
  }

  /** The button that was pressed is about to go, and the focus would go with it. */
  function enter(path: string) {
    field.focus();
    void go(path);
  }

  async function choose() {
    const path = await go(typed);
    if (path === undefined) return;
    onchoose(path);
    onclose();
  }

  /** The home folder may arrive just as a path is about to be typed, which must replace it and not be added to it. */
  async function start() {
    const home = await go();
    await tick();
    if (typed === home) field?.select();
  }

  void start();
  onDestroy(() => listing.cancel());
</script>

<Dialog
  {title}
  action="Use this folder"
  disabled={typed.trim() === ''}
  error={listing.error}
  onaction={choose}
  {onclose}
>
  <input
    class="field"
    aria-label="Folder"
    spellcheck="false"
    bind:this={field}
    bind:value={typed}
    onkeydown={(event) => onKeys(event, { Enter: () => go(typed) })}
  />
  <ul>
    {#if parent}
      <li>
        <button type="button" class="quiet" onclick={() => enter(parent)}>
          <CornerLeftUp size={16} /> Up one folder
        </button>
      </li>
    {/if}
    {#each listing.value?.folders ?? [] as { name, path } (path)}
      <li><button type="button" onclick={() => enter(path)}><Folder size={16} /> {name}</button></li>
    {/each}
  </ul>
</Dialog>

<style>
  ul {
    height: min(18rem, 40vh);
    overflow-y: auto;
  }
  button {
    display: flex;
    gap: 10px;
    align-items: center;
    width: 100%;
    padding: 5px 10px;
    border-radius: 6px;
  }
  button:hover {
    background: var(--hover);
  }
</style>
