<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import X from '@lucide/svelte/icons/x';
  import IconButton from '../controls/IconButton.svelte';
  import { getApp } from './context.ts';

  const { notices } = getApp();
</script>

<section aria-label="Messages" aria-live="polite">
  {#each notices.shown as notice (notice)}
    {@const { text, isError, offer } = notice}
    <div>
      {#if isError}<span class="error"><CircleAlert size={18} /></span>{/if}
      <p role={isError ? 'alert' : undefined}>{text}</p>
      {#if offer}
        <button class="button plain" onclick={() => (void notices.attempt(offer.run), notices.dismiss(notice))}>
          {offer.label}
        </button>
      {/if}
      <IconButton icon={X} label="Dismiss" small onclick={() => notices.dismiss(notice)} />
    </div>
  {/each}
</section>

<style>
  section {
    position: fixed;
    z-index: 20;
    right: 0;
    bottom: 76px;
    left: 0;
    display: grid;
    gap: 8px;
    justify-items: center;
    pointer-events: none;
  }
  div {
    display: flex;
    gap: 10px;
    align-items: center;
    max-width: min(40rem, 90vw);
    min-height: 44px;
    padding: 5px 10px 5px 16px;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--raised);
    box-shadow: var(--shadow);
    overflow-wrap: anywhere;
    pointer-events: auto;
  }
  span {
    display: flex;
  }
  button {
    color: var(--focus);
  }
</style>
