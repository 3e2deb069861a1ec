<script lang="ts">
  import FolderPlus from '@lucide/svelte/icons/folder-plus';
  import { files } from '../../models/siglip-base-patch16-224.json';
  import icon from '../../resources/icons/icon.svg';

  let { modelReady, onchoose }: { modelReady: boolean; onchoose: () => void } = $props();
  const megabytes = Math.round(files.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6);
</script>

<main>
  <img src={icon} alt="" width="88" height="88" />
  <h1>Hashlight</h1>
  <p>Find your photos by describing them. They are only read, and nothing leaves this computer.</p>
  <button class="button primary" onclick={onchoose}><FolderPlus size={18} /> Choose a folder</button>
  {#if !modelReady}
    <p class="quiet">The first time, Hashlight downloads its model ({megabytes} MB). After that it needs no network.</p>
  {/if}
</main>

<style>
  main {
    display: flex;
    flex-direction: column;
    gap: 1.1rem;
    align-items: center;
    justify-content: center;
    padding: 2rem;
    text-align: center;
  }
  p {
    max-width: 26rem;
  }
</style>
