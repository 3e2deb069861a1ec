<script lang="ts">
  import { getApp } from '../app/context.ts';
  import { engine, type Status } from '../engine.ts';
  import { addFolders, removeFolder } from '../folders/folder-actions.ts';
  import { fileName } from '../wording.ts';
  import Group from './Group.svelte';
  import Row from './Row.svelte';

  let { status }: { status: Status } = $props();
  const app = getApp();
  const { library, notices, overlays } = app;

  const include = (entry: string) =>
    notices.attempt(() => library.change(engine.jobs.include.$post({ json: { entries: [entry] } })));
  const exclude = () =>
    overlays.ask({
      title: 'Leave out files or folders',
      explanation: 'Give a full path, or a pattern for names. What fits it leaves the library, and stays on your disk.',
      field: { label: 'Path or pattern', placeholder: 'Screenshots, or *.gif' },
      action: 'Leave out',
      onanswer: (entry) => library.change(engine.jobs.exclude.$post({ json: { entries: [entry] } })),
    });
</script>

<Group title="Folders">
  {#each status.folders as path (path)}
    <Row name={fileName(path)} meaning={path}>
      <button class="button" aria-label="Remove {path}" onclick={() => removeFolder(app, path)}>Remove…</button>
    </Row>
  {/each}
  <Row name="More photos" meaning="Folders are watched, so new photos appear by themselves.">
    {#if status.folders.length > 0}
      <button class="button" disabled={library.busy} onclick={() => notices.attempt(() => library.index())}>
        Look now
      </button>
    {/if}
    <button class="button" onclick={() => notices.attempt(() => addFolders(app))}>Add a folder…</button>
  </Row>
</Group>

<Group title="Exclusions">
  {#each status.excluded as entry (entry)}
    <Row name={entry}>
      <button class="button" aria-label="Include {entry} again" onclick={() => include(entry)}>Include again</button>
    </Row>
  {/each}
  <Row name="Leave something out" meaning="A folder, or all the files and folders with a kind of name.">
    <button class="button" onclick={exclude}>Add an exclusion…</button>
  </Row>
</Group>
