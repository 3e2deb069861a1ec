<script lang="ts">
  import ImageOff from '@lucide/svelte/icons/image-off';

  let { url, fit = 'cover', standIn }: { url: string; fit?: 'cover' | 'contain'; standIn?: string } = $props();
  /** A run's data set may have no pictures, or may have been moved. */
  let missing = $state<string>();
</script>

{#if missing === url}
  <span class="quiet">
    {#if standIn}{standIn}{:else}<ImageOff size={18} strokeWidth={1.6} />{/if}
  </span>
{:else}
  <img src={url} alt="" loading="lazy" draggable="false" style:object-fit={fit} onerror={() => (missing = url)} />
{/if}

<style>
  img,
  span {
    display: grid;
    place-items: center;
    width: 100%;
    height: 100%;
    background: var(--sunken);
  }
  span {
    padding: 6px;
    font-size: 0.82rem;
    text-align: center;
    overflow-wrap: anywhere;
  }
</style>
