<script lang="ts">
  import ImageUp from '@lucide/svelte/icons/image-up';
  import { isTextField } from '../controls/keys.ts';
  import { describeFile } from '../describe/describe-file.ts';
  import { bridge } from '../engine.ts';
  import { addFolders } from '../folders/folder-actions.ts';
  import { getApp } from './context.ts';

  const app = getApp();
  const hasFolders = $derived(Boolean(app.library.status?.folders.length));
  let hovering = $state(false);
  /** Photos on their way out pass over this window first. */
  let draggingOut = false;

  function ondragover(event: DragEvent) {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    hovering = !draggingOut;
    if (draggingOut) event.dataTransfer.dropEffect = 'none';
  }

  function ondrop(event: DragEvent) {
    hovering = false;
    const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === 'file');
    if (items.length === 0) return;
    event.preventDefault();
    const folders = items.filter((item) => item.webkitGetAsEntry()?.isDirectory).map((item) => item.getAsFile()!);
    if (folders.length === 0) return take(items[0]!.getAsFile()!);
    if (!bridge) app.notices.say('A browser does not tell where a dropped folder is, so please choose it here.');
    void app.notices.attempt(() => addFolders(app, bridge && folders.map(bridge.pathOf)));
  }

  function onpaste(event: ClipboardEvent) {
    const { files, types } = event.clipboardData!;
    // A word processor copies its text as a picture too.
    if (!files[0] || (isTextField(event.target) && types.includes('text/plain'))) return;
    event.preventDefault();
    take(files[0]);
  }

  function take(file: File) {
    if (hasFolders) void app.notices.attempt(() => describeFile(app, file));
    else app.notices.say('Start with a folder of photos. After that, you can drop any picture here.');
  }
</script>

<svelte:window
  {ondragover}
  {ondrop}
  {onpaste}
  ondragleave={(event) => event.relatedTarget || (hovering = draggingOut = false)}
  ondragstart={() => (draggingOut = true)}
  onpointermove={({ buttons }) => (draggingOut &&= buttons !== 0)}
/>

{#if hovering}
  <div>
    <ImageUp size={40} strokeWidth={1.4} />
    {hasFolders ? 'Drop a picture to describe it, or a folder to add it' : 'Drop a folder of photos'}
  </div>
{/if}

<style>
  div {
    position: fixed;
    z-index: 30;
    inset: 12px;
    display: grid;
    gap: 14px;
    place-content: center;
    justify-items: center;
    border: 2px dashed var(--focus);
    border-radius: 16px;
    background: var(--ground);
    font-size: 1.25rem;
    opacity: 0.95;
    pointer-events: none;
  }
</style>
