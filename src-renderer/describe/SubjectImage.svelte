<script lang="ts">
  import FileImage from '@lucide/svelte/icons/file-image';
  import type { Subject } from '../app/places.ts';
  import { thumbnailUrl } from '../engine.ts';

  let { subject, fit = 'cover' }: { subject: Subject; fit?: 'cover' | 'contain' } = $props();
  let source = $state<string>();

  $effect(() => {
    if ('photoId' in subject) return void (source = thumbnailUrl({ id: subject.photoId }));
    const url = (source = URL.createObjectURL(subject.file));
    return () => URL.revokeObjectURL(url);
  });
</script>

<!-- A browser cannot show every format that the engine reads. -->
{#if source}
  <img src={source} alt="" draggable="false" style:object-fit={fit} onerror={() => (source = undefined)} />
{:else}
  <span class="quiet"><FileImage size={20} /></span>
{/if}

<style>
  img,
  span {
    display: grid;
    place-items: center;
    width: 100%;
    height: 100%;
  }
</style>
