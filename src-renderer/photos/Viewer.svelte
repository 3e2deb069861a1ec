<script lang="ts">
  import Dialog from '../app/Dialog.svelte';
  import { answer, engine, imageUrl, type Photo } from '../engine.ts';
  import { Latest } from '../latest.svelte.ts';
  import { fileName } from '../wording.ts';

  let { photo, onclose }: { photo: Photo; onclose: () => void } = $props();
  const captions = new Latest<string[]>();

  $effect(() => {
    const param = { id: String(photo.id) };
    void captions.load((options) => answer(engine.photos[':id'].captions.$get({ param }, options)));
    return () => captions.cancel();
  });
</script>

<Dialog title={fileName(photo.path)} wide {onclose}>
  <!-- The thumbnail shows at once, and the preview covers it when it arrives. -->
  <div>
    <img src={imageUrl(photo, 'thumbnail')} alt="" draggable="false" />
    <img src={imageUrl(photo, 'preview')} alt={captions.value?.[0] ?? fileName(photo.path)} draggable="false" />
  </div>
  <footer>
    {#each captions.value ?? [] as caption (caption)}<p>{caption}</p>{/each}
    <p class="quiet">{photo.path} · {photo.width} × {photo.height}{photo.offline ? ' · offline' : ''}</p>
  </footer>
</Dialog>

<style>
  div {
    position: relative;
    flex: 1;
  }
  img {
    position: absolute;
    width: 100%;
    height: 100%;
    object-fit: contain;
  }
  footer {
    max-height: 30%;
    overflow-y: auto;
    overflow-wrap: anywhere;
    text-align: center;
  }
</style>
