<script lang="ts">
  import { imageUrl, type Photo } from '../engine.ts';
  import { fileName } from '../wording.ts';

  let { photos, onopen }: { photos: Photo[]; onopen: (photo: Photo) => void } = $props();

  /** Strips and panoramas are cropped, so that they do not wreck a row. */
  const shapeOf = ({ width, height }: Photo) => Math.min(Math.max(width / height, 0.5), 3);
</script>

<ul aria-label="Photos">
  {#each photos as photo (photo.id)}
    <li style:--shape={shapeOf(photo)}>
      <button title={photo.path} onclick={() => onopen(photo)}>
        <img src={imageUrl(photo, 'thumbnail')} alt={fileName(photo.path)} loading="lazy" draggable="false" />
        {#if photo.offline}<span>Offline</span>{/if}
      </button>
    </li>
  {/each}
</ul>

<style>
  /* Each photo grows in proportion to its shape, so a row has one height and fills the width. */
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
  }
  ul::after {
    flex-grow: 1e6;
    content: '';
  }
  li {
    position: relative;
    flex: calc(var(--shape) * 10) 1 calc(var(--shape) * 180px);
    aspect-ratio: var(--shape);
    background: var(--sunken);
  }
  button {
    position: absolute;
    inset: 0;
    width: 100%;
  }
  img {
    display: block;
    width: 100%;
    height: 100%;
    object-fit: cover;
  }
  span {
    position: absolute;
    bottom: 6px;
    left: 6px;
    padding: 0 0.5em;
    border-radius: 4px;
    background: rgb(0 0 0 / 70%);
    color: #fff;
    font-size: 0.8rem;
  }
</style>
