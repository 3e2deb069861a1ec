<script lang="ts">
  import Calendar from '@lucide/svelte/icons/calendar';
  import Camera from '@lucide/svelte/icons/camera';
  import FileImage from '@lucide/svelte/icons/file-image';
  import Folder from '@lucide/svelte/icons/folder';
  import MapPin from '@lucide/svelte/icons/map-pin';
  import Star from '@lucide/svelte/icons/star';
  import type { Details } from '../../src-main/library/photo-details.ts';
  import { describeExposure } from '../../src-main/media/metadata/exposure.ts';
  import { getApp } from '../app/context.ts';
  import { byteSize, fileName, momentName } from '../wording.ts';

  let { details }: { details: Details } = $props();
  const { navigation } = getApp();
  const folder = $derived(details.path.slice(0, -fileName(details.path).length - 1));

  const degrees = (value: number, signs: string) => `${Math.abs(value).toFixed(4)}° ${signs[value < 0 ? 1 : 0]}`;

  const facts = $derived.by(() => {
    const { takenAt, camera, lens, place, gps, rating, path, width, height, bytes, pairedWith } = details;
    const megapixels = width * height >= 1e6 && `${((width * height) / 1e6).toFixed(1)} MP`;
    const size = [`${width} × ${height}`, megapixels, byteSize(bytes)].filter(Boolean).join(' · ');
    return [
      { name: 'Taken', icon: Calendar, lines: [takenAt && momentName(takenAt)] },
      { name: 'Place', icon: MapPin, lines: [place, gps && `${degrees(gps.lat, 'NS')}, ${degrees(gps.lon, 'EW')}`] },
      { name: 'Camera', icon: Camera, lines: [camera, lens, describeExposure(details)] },
      { name: 'Rating', icon: Star, lines: [rating && (rating < 0 ? 'Rejected' : `${rating} of 5 stars`)] },
      { name: 'File', icon: FileImage, lines: [fileName(path), size, pairedWith && `With ${fileName(pairedWith)}`] },
    ]
      .map((fact) => ({ ...fact, lines: fact.lines.filter(Boolean) }))
      .filter(({ lines }) => lines.length > 0);
  });
</script>

<dl>
  {#each facts as { name, icon: Glyph, lines } (name)}
    <dt class="quiet" title={name}><Glyph size={17} /><span class="unseen">{name}</span></dt>
    <dd>
      {#each lines as line, index (index)}<p class={{ quiet: index > 0 }}>{line}</p>{/each}
    </dd>
  {/each}
  <dt class="quiet" title="Folder"><Folder size={17} /><span class="unseen">Folder</span></dt>
  <dd>
    <button title="Photos in this folder" onclick={() => navigation.go({ view: 'folder', path: folder })}>
      {folder}
    </button>
  </dd>
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 12px;
  }
  dt {
    position: relative;
    display: flex;
    padding-top: 2px;
  }
  p.quiet {
    font-size: 0.93rem;
  }
  button {
    user-select: text;
  }
  button:hover {
    text-decoration: underline;
  }
</style>
