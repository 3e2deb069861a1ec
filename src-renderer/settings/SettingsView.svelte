<script lang="ts">
  import { getApp } from '../app/context.ts';
  import KeyList from '../app/KeyList.svelte';
  import ViewHeader from '../controls/ViewHeader.svelte';
  import { bridge } from '../engine.ts';
  import BackupSettings from './BackupSettings.svelte';
  import FolderSettings from './FolderSettings.svelte';
  import Group from './Group.svelte';
  import LibrarySettings from './LibrarySettings.svelte';
  import Row from './Row.svelte';
  import WorkSettings from './WorkSettings.svelte';

  const { library, notices, overlays } = getApp();
  const status = $derived(library.status!);
</script>

<ViewHeader title="Settings" />

<div class="page">
  <LibrarySettings {status} />
  <FolderSettings {status} />
  <WorkSettings {status} />
  <BackupSettings />
  <Group title="Help">
    <Row name="Keyboard shortcuts">
      <button class="button" onclick={() => overlays.open(KeyList, {})}>Show shortcuts</button>
    </Row>
    {#if bridge}
      <Row name="Log file" meaning="What Hashlight did, and what went wrong.">
        <button class="button" onclick={() => notices.attempt(() => bridge?.showLog())}>Show the log</button>
      </Row>
    {/if}
  </Group>
</div>
