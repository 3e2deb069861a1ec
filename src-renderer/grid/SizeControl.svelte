<script lang="ts">
  import Image from '@lucide/svelte/icons/image';
  import { getApp } from '../app/context.ts';
  import { ROW_HEIGHTS } from '../app/preferences.svelte.ts';

  const { preferences } = getApp();
</script>

<label class="quiet" title="Thumbnail size">
  <Image size={12} />
  <input type="range" aria-label="Thumbnail size" min="0" max={ROW_HEIGHTS.length - 1} bind:value={preferences.size} />
  <Image size={17} />
</label>

<style>
  label {
    display: flex;
    gap: 6px;
    align-items: center;
    margin: 0 6px 0 10px;
  }
  input {
    width: 80px;
  }
</style>
