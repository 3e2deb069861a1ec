<script lang="ts">
  import { getApp } from '../app/context.ts';
  import { answer, bridge, engine, type Status } from '../engine.ts';
  import { fetched } from '../latest.svelte.ts';
  import { byteSize, counted, fileName } from '../wording.ts';
  import Group from './Group.svelte';
  import Row from './Row.svelte';

  let { status }: { status: Status } = $props();
  const { library, notices, session } = getApp();

  const PARTS = {
    thumbnails: 'thumbnails',
    vectors: 'search index',
    catalogue: 'catalogue',
    evaluations: 'evaluations',
  };
  const disk = fetched(
    (options) => answer(engine.disk.$get({}, options)),
    () => library.restingRevision,
  );
  const uses = $derived(
    Object.entries(PARTS).map(([part, name]) => ({ name, bytes: disk.value?.[part as keyof typeof PARTS] ?? 0 })),
  );
  const breakdown = $derived(
    uses.flatMap(({ name, bytes }) => (bytes > 0 ? `${byteSize(bytes)} ${name}` : [])).join(' · '),
  );

  async function clearHistory() {
    await engine.history.$delete();
    notices.say('Past searches are forgotten.');
  }
</script>

<Group title="Library">
  <Row name="{counted(status.photos, 'photo')} and {counted(status.captions, 'caption')}" meaning={status.library}>
    {#if bridge}
      <button class="button" onclick={() => notices.attempt(() => bridge?.openLibrary())}>Open another…</button>
      <button class="button" onclick={() => notices.attempt(() => bridge?.newLibrary())}>New…</button>
    {/if}
  </Row>
  {#each session?.recentLibraries ?? [] as path (path)}
    <Row name={fileName(path)} meaning={path}>
      <button
        class="button"
        aria-label="Switch to {path}"
        onclick={() => notices.attempt(() => bridge?.openLibrary(path))}
      >
        Switch
      </button>
    </Row>
  {/each}
  {#if !bridge}
    <Row
      name="Another library"
      meaning="Each has its own photos and past searches. Open one with “hashlight --library FOLDER serve”."
    />
  {/if}
  <Row name="Disk use" meaning={disk.error ?? (breakdown || 'Measuring…')}>
    {#if disk.value}{byteSize(uses.reduce((sum, { bytes }) => sum + bytes, 0))}{/if}
  </Row>
  <Row name="Past searches" meaning="They are kept in this library, and suggested as you type.">
    <button class="button" onclick={() => notices.attempt(clearHistory)}>Forget them</button>
  </Row>
</Group>
