<script lang="ts">
  import BookImage from '@lucide/svelte/icons/book-image';
  import FolderPlus from '@lucide/svelte/icons/folder-plus';
  import Images from '@lucide/svelte/icons/images';
  import Activity from '../activity/Activity.svelte';
  import { getApp } from '../app/context.ts';
  import type { Shelf } from '../app/places.ts';
  import Blank from '../controls/Blank.svelte';
  import { addFolders } from '../folders/folder-actions.ts';

  let { shelf }: { shelf: Shelf } = $props();
  const app = getApp();
  const { library } = app;
</script>

{#if shelf.view === 'collection'}
  <Blank icon={BookImage} title="This collection is empty" text="Select photos anywhere, and choose Collect." />
{:else if library.busy || library.status?.paused || library.job?.error}
  <Blank
    icon={Images}
    title="Your photos will appear here"
    text="You can search them as soon as the first ones are read."
  >
    <div><Activity /></div>
  </Blank>
{:else}
  <Blank
    icon={Images}
    title="No photos here"
    text="Hashlight reads JPEG, HEIC, RAW and most other formats, in a folder and all those inside it."
  >
    <button class="button" onclick={() => app.notices.attempt(() => addFolders(app))}>
      <FolderPlus size={16} /> Add a folder
    </button>
  </Blank>
{/if}

<style>
  div {
    width: min(26rem, 100%);
    text-align: start;
  }
</style>
