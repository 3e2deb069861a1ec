<script lang="ts">
  import { getApp } from '../app/context.ts';
  import Dialog from '../controls/Dialog.svelte';
  import { saveAs } from '../controls/files.ts';
  import { engine } from '../engine.ts';
  import { chooseFolder } from '../folders/folder-actions.ts';
  import { counted } from '../wording.ts';
  import { exportFiles } from './export-files.ts';
  import SidecarDialog from './SidecarDialog.svelte';

  let { photoIds, onclose }: { photoIds: number[]; onclose: () => void } = $props();
  const app = getApp();

  const KINDS = {
    originals: ['Originals', 'Exact copies, with their RAW or JPEG twins, sidecars and locations.'],
    jpeg: ['JPEGs to share', 'Resized, with no location or other metadata.'],
    csv: ['A list for a spreadsheet (CSV)', 'Paths, dates, places, captions and keywords.'],
    json: ['A list for programs (JSON)', 'The same, as JSON.'],
    sidecars: ['XMP sidecars', 'Captions and keywords beside the originals, for Lightroom and others.'],
  };
  let kind = $state<keyof typeof KINDS>('originals');
  let side = $state(2048);

  function run(ids: number[]) {
    if (kind === 'sidecars') return app.overlays.open(SidecarDialog, { photoIds: ids });
    if (kind === 'csv' || kind === 'json')
      return saveAs(`photos.${kind}`, engine.export.list.$post({ json: { photoIds: ids, format: kind } }));
    const json = { photoIds: ids, side: kind === 'jpeg' ? side : undefined };
    return chooseFolder(app, 'Choose where to export to', (folder) => exportFiles(app, { ...json, folder }));
  }

  function onaction() {
    void app.notices.attempt(() => run(photoIds));
    onclose();
  }
</script>

<Dialog title="Export {counted(photoIds.length, 'photo')}" action="Continue" {onaction} {onclose}>
  <div role="radiogroup" aria-label="What to export">
    {#each Object.entries(KINDS) as [value, [name, meaning]] (value)}
      <label class="kind">
        <input type="radio" name="kind" {value} bind:group={kind} />
        <span><strong>{name}</strong><span class="quiet">{meaning}</span></span>
      </label>
    {/each}
  </div>
  {#if kind === 'jpeg'}
    <label class="side">
      Longer side <input class="field" type="number" min="16" max="16384" required bind:value={side} /> pixels
    </label>
  {/if}
</Dialog>

<style>
  .kind {
    display: flex;
    gap: 10px;
    align-items: baseline;
    padding: 8px 10px;
    border-radius: 8px;
  }
  .kind:has(:checked) {
    background: var(--hover);
  }
  .kind input {
    outline-offset: 2px;
    translate: 0 2px;
  }
  strong {
    display: block;
    font-weight: 550;
  }
  .kind .quiet {
    font-size: 0.93rem;
  }
  .side {
    padding: 0 14px;
  }
  .field {
    width: 6rem;
    margin: 0 6px;
  }
</style>
