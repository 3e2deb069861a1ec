<script lang="ts">
  import FolderPlus from '@lucide/svelte/icons/folder-plus';
  import { files } from '../../models/siglip-base-patch16-224.json';
  import icon from '../../resources/icons/icon.svg';
  import { getApp } from '../app/context.ts';
  import { pageNamed } from '../app/places.ts';
  import { bridge, type Status } from '../engine.ts';
  import { addFolders } from '../folders/folder-actions.ts';
  import { byteSize } from '../wording.ts';

  let { status }: { status: Status } = $props();
  const app = getApp();
  const modelSize = byteSize(files.reduce((sum, { bytes }) => sum + bytes, 0));
</script>

<main>
  <img src={icon} alt="" width="96" height="96" />
  <h1>Hashlight</h1>
  <p class="lead">Find your photos by describing them, with no tagging, and with nothing leaving this computer.</p>
  <button
    class="button primary"
    onclick={() => app.notices.attempt(() => addFolders(app))}
    {@attach (node) => node.focus()}
  >
    <FolderPlus size={18} /> Choose a folder
  </button>
  <p class="quiet">
    {#if bridge}Or drop one here.{/if}
    Your photos stay where they are, and are only read.
    {#if !status.modelReady}<br />The model is downloaded once ({modelSize}). After that, no network is needed.{/if}
  </p>
  <button class="button plain quiet" onclick={() => app.navigation.go(pageNamed('settings'))}>Settings</button>
</main>

<style>
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 18px;
    align-items: center;
    justify-content: center;
    padding: 24px 24px 8vh;
    background: radial-gradient(60rem 30rem at 50% 0, var(--accent-wash), transparent 70%);
    text-align: center;
  }
  h1 {
    font-size: 2.3rem;
    line-height: 1;
    letter-spacing: -0.03em;
  }
  .lead {
    max-width: 29rem;
    font-size: 1.2rem;
  }
  .primary {
    height: 42px;
    margin-top: 10px;
    padding: 0 20px;
    border-radius: 10px;
    font-size: 1.07rem;
  }
  .plain {
    position: fixed;
    bottom: 12px;
    left: 12px;
  }
</style>
