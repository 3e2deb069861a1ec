import { answer, engine } from '../engine.ts';
import { listingOf } from '../grid/listing.ts';
import { follow } from '../jobs.ts';
import { byteSize } from '../wording.ts';

const HEADINGS = { exact: 'Exact copies', near: 'Nearly the same' };

export type Duplicates = Awaited<ReturnType<typeof findDuplicates>> & { revision: string };

export async function findDuplicates(signal: AbortSignal, onprogress: (text: string) => void) {
  const { groups, notes } = await follow(await answer(engine.duplicates.$post()), signal, onprogress);
  const photos = groups
    .flatMap((group) => group.photos)
    .map((photo) => {
      const [name, folder] = photo.path.split(/[\\/]/).reverse();
      return { ...photo, note: `${name}\nin ${folder}\n${photo.width} × ${photo.height} · ${byteSize(photo.bytes)}` };
    });
  const sections = groups.map((group) => ({ heading: HEADINGS[group.kind], photos: group.photos.length }));
  const spareBytes = groups.flatMap((group) => group.photos.slice(1)).reduce((sum, { bytes }) => sum + bytes, 0);
  const hasTagged = photos.some(({ annotated }) => annotated);
  return { listing: listingOf(photos, sections), spareBytes, notes, hasTagged };
}
