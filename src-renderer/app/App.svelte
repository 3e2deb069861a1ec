<script lang="ts">
  import ActivityBar from '../activity/ActivityBar.svelte';
  import DescribeView from '../describe/DescribeView.svelte';
  import { bridge, type Photo } from '../engine.ts';
  import FolderPicker from '../folders/FolderPicker.svelte';
  import PhotosView from '../photos/PhotosView.svelte';
  import Viewer from '../photos/Viewer.svelte';
  import Welcome from '../welcome/Welcome.svelte';
  import { LibraryState } from './library.svelte.ts';
  import PictureDrop from './PictureDrop.svelte';
  import Toolbar from './Toolbar.svelte';

  const library = new LibraryState();
  void library.follow();

  let text = $state('');
  let picture = $state<File>();
  let viewed = $state.raw<Photo>();
  let picking = $state(false);

  function search(words: string) {
    text = words;
    picture = undefined;
  }

  const describe = (file: File) => (picture = file);
  const open = (photo: Photo) => (viewed = photo);

  function add(folders: string[]) {
    picking = false;
    if (folders.length > 0) void library.index(folders);
  }

  async function chooseFolder() {
    if (bridge) add(await bridge.chooseFolders());
    else picking = true;
  }
</script>

<div>
  {#if library.status?.folders.length}
    <Toolbar {text} onsearch={search} onpicture={describe} onaddfolder={chooseFolder} />
    {#if picture}
      {#key picture}<DescribeView {picture} onsearch={search} onopen={open} onback={() => search(text)} />{/key}
    {:else}
      <PhotosView text={text.trim()} photoCount={library.status.photos} busy={library.busy} onopen={open} />
    {/if}
    <PictureDrop onpicture={describe} />
  {:else if library.status}
    <Welcome modelReady={library.status.modelReady} onchoose={chooseFolder} />
  {/if}
  <ActivityBar {library} />
</div>

{#if picking}<FolderPicker onchoose={(folder) => add([folder])} onclose={() => (picking = false)} />{/if}
{#if viewed}<Viewer photo={viewed} onclose={() => (viewed = undefined)} />{/if}

<style>
  div {
    display: flex;
    flex-direction: column;
    height: 100vh;
  }
  div > :global(main) {
    flex: 1;
    overflow-y: auto;
  }
</style>
