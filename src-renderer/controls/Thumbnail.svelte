<script lang="ts">
  import ImageOff from '@lucide/svelte/icons/image-off';
  import type { Subject } from '../app/places.ts';
  import { thumbnailUrl } from '../engine.ts';

  interface Props {
    of: Subject | { url: string };
    fit?: 'cover' | 'contain';
    standIn?: string;
  }

  let { of: picture, fit = 'cover', standIn }: Props = $props();
  let url = $state<string>();
  /** A browser cannot show every format that the engine reads, and a run's data set may have no pictures. */
  let missing = $state<string>();

  $effect(() => {
    if ('url' in picture) return void (url = picture.url);
    if ('photoId' in picture) return void (url = thumbnailUrl({ id: picture.photoId }));
    const made = (url = URL.createObjectURL(picture.file));
    return () => URL.revokeObjectURL(made);
  });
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
    padding: min(6px, 5%);
    font-size: 0.82rem;
    text-align: center;
    overflow-wrap: anywhere;
  }
</style>
