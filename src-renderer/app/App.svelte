<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import { tick, untrack } from 'svelte';
  import type { Session } from '../../src-main/shell/bridge.ts';
  import Spinner from '../controls/Spinner.svelte';
  import { bridge } from '../engine.ts';
  import Sidebar from '../sidebar/Sidebar.svelte';
  import Viewer from '../viewer/Viewer.svelte';
  import Welcome from '../welcome/Welcome.svelte';
  import { AppState } from './app-state.svelte.ts';
  import { commandsOf, onWindowKey } from './commands.ts';
  import { setApp } from './context.ts';
  import CurrentView from './CurrentView.svelte';
  import DropZone from './DropZone.svelte';
  import NoticeList from './NoticeList.svelte';
  import { HOME } from './places.ts';
  import TopBar from './TopBar.svelte';

  let { session }: { session?: Session } = $props();

  const app = setApp(new AppState(untrack(() => session)));
  const { library, navigation, notices, overlays, preferences } = app;
  const commands = commandsOf(app);

  void library.follow();
  if (app.session?.engineRestarted) notices.say('The engine stopped and was restarted. Your library is as it was.');

  $effect(() => bridge?.onMenuCommand((command) => overlays.shown.length || void notices.attempt(commands[command])));

  const visitId = $derived(navigation.visit.id);
  let main = $state<HTMLElement>();
  $effect(() => {
    void visitId;
    app.viewing = undefined;
    // What had the focus may have gone with the last view.
    void tick().then(() => document.activeElement === document.body && main?.focus());
  });
</script>

<svelte:window onkeydown={(event) => onWindowKey(app, event)} />

<div class="window" inert={Boolean(app.viewing)}>
  {#if library.connectionError}
    <p class="outage" role="alert">
      <CircleAlert size={16} />
      {library.connectionError}
      {bridge ? 'It is being restarted.' : 'Run “hashlight serve” again, and open the address that it prints.'}
    </p>
  {/if}
  {#if !library.status}
    {#if !library.connectionError}<Spinner />{/if}
  {:else if library.status.folders.length === 0 && navigation.isAt(HOME)}
    <Welcome status={library.status} />
  {:else}
    <div class="panes">
      {#if preferences.sidebar}<Sidebar />{/if}
      <div class="content">
        <TopBar />
        <main tabindex="-1" bind:this={main}><CurrentView /></main>
      </div>
    </div>
  {/if}
</div>

{#if app.viewing}<Viewer viewing={app.viewing} />{/if}
{#each overlays.shown as overlay (overlay)}<overlay.component {...overlay.props} />{/each}
<NoticeList />
<DropZone />

<style>
  .window {
    height: 100vh;
  }
  .window,
  .content,
  main {
    display: flex;
    flex-direction: column;
  }
  .panes {
    display: flex;
  }
  .panes,
  .content,
  main {
    flex: 1;
    min-width: 0;
    min-height: 0;
  }
  main {
    outline: 0;
  }
  .outage {
    display: flex;
    gap: 8px;
    align-items: center;
    justify-content: center;
    padding: 8px 16px;
    background: var(--accent);
    color: var(--on-accent);
    font-weight: 500;
  }
</style>
