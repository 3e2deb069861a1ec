import { realpath } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { keywordList } from '../media/metadata/merge-metadata.ts';
import type { Catalogue } from './catalogue.ts';
import { rootsOf } from './folders.ts';
import { isWithin } from './found-file.ts';
import { collectionsOfPhoto } from './kept/collections.ts';
import { ownWordsOf } from './kept/own-words.ts';
import { captionsOfPhoto, pairOf, photosById } from './photo-queries.ts';
import { loadPhoto, metadataOf } from './photo-records.ts';

/** All that the library knows of a photo. What it does not know is null. */
export function detailsOf(catalogue: Catalogue, id: number) {
  const [[photo], stored] = [photosById(catalogue, [id]), loadPhoto(catalogue, id)];
  if (!photo || !stored) return undefined;
  const metadata = metadataOf(stored);
  const own = ownWordsOf(catalogue, pairOf(catalogue, id));
  // The other file of a pair may hold the user's captions.
  const captions = captionsOfPhoto(catalogue, id);
  return {
    ...photo,
    format: stored.format,
    bytes: stored.bytes,
    takenAt: metadata.takenAt ?? null,
    camera: metadata.camera ?? null,
    lens: metadata.lens ?? null,
    iso: metadata.iso ?? null,
    aperture: metadata.aperture ?? null,
    exposureSeconds: metadata.exposureSeconds ?? null,
    focalLength: metadata.focalLength ?? null,
    rating: metadata.rating ?? null,
    gps: metadata.gps ?? null,
    place: metadata.place ?? null,
    captions: [...own.captions.filter((text) => !`\n${captions.join('\n')}\n`.includes(`\n${text}\n`)), ...captions],
    keywords: [...new Set([...keywordList(metadata), ...own.keywords])],
    /** Those of the captions and keywords that were typed here, and can be removed here. */
    own,
    collections: collectionsOfPhoto(catalogue, id),
  };
}

export type Details = NonNullable<ReturnType<typeof detailsOf>>;

/** The id of the photo at a path, or else why there is none. The path may come through a link, or in another Unicode form. */
export async function photoAt(catalogue: Catalogue, path: string): Promise<{ id: number } | { reason: string }> {
  const idAt = (spelling: string) =>
    catalogue.value<number>`
      SELECT id FROM photos WHERE path IN (${spelling}, ${spelling.normalize('NFC')}, ${spelling.normalize('NFD')})
      ORDER BY path != ${spelling}`;
  const id = idAt(path) ?? (await otherSpellings(path, rootsOf(catalogue))).map(idAt).find(Boolean);
  if (id !== undefined) return { id };
  const reason = catalogue.value<string | null>`SELECT reason FROM skipped WHERE path = ${path}`;
  return { reason: reason ? `It was skipped. ${reason}` : 'It is not in the library. Index its folder first.' };
}

async function otherSpellings(path: string, roots: string[]): Promise<string[]> {
  const [real, ...realRoots] = await Promise.all([path, ...roots].map((each) => realpath(each).catch(() => each)));
  return realRoots.flatMap((root, index) =>
    isWithin(real!, root) ? [join(roots[index]!, relative(root, real!))] : [],
  );
}
