import { hash } from 'node:crypto';
import { basename, dirname, join } from 'node:path';
import { readCaptionTable } from '../media/captions/caption-table.ts';
import { readCaptionLines } from '../media/captions/caption-text.ts';
import { comparableName, withoutExtension } from '../media/file-kinds.ts';
import { type NamedPhoto, photoFinder } from './photo-names.ts';
import { foldersAbove, type FoundFile, stampOf } from './found-file.ts';

export interface Captions {
  captions: { photoId: number; text: string }[];
  /** About rows that could not be given to a photo. */
  warning: string | null;
}

export interface CaptionSource {
  path: string;
  /** Changes when the file does, or when the photos that it could name do. */
  stamp: string;
  read: () => Promise<Captions>;
}

/** The caption files of a scan: each `captions.csv`, and each `photo.txt` or `photo.jpg.txt` beside a photo. */
export function captionSources(photos: NamedPhoto[], files: FoundFile[], _roots: string[]): CaptionSource[] {
  const captionTables = files.filter(({ path }) => /^captions\.csv$/i.test(basename(path)));
  const textFiles = files.filter(({ path }) => /\.txt$/i.test(path));
  const below = new Map(captionTables.map(({ path }) => [dirname(path), [] as NamedPhoto[]]));
  const beside = new Map(textFiles.map(({ path }) => [nameKey(withoutExtension(path)), [] as NamedPhoto[]]));
  for (const photo of photos) {
    if (below.size > 0) for (const folder of foldersAbove(photo.path)) below.get(folder)?.push(photo);
    if (beside.size > 0)
      for (const name of [photo.path, withoutExtension(photo.path)]) beside.get(nameKey(name))?.push(photo);
  }
  const tables = captionTables.map((file) => source(file, below.get(dirname(file.path))!, readTable));
  const sidecars = textFiles.flatMap((file) => {
    const named = beside.get(nameKey(withoutExtension(file.path)))!;
    return named.length > 0 ? [source(file, named, readSidecar)] : [];
  });
  return [...tables, ...sidecars].sort((a, b) => (a.path < b.path ? -1 : 1));
}

function source(file: FoundFile, photos: NamedPhoto[], read: typeof readTable): CaptionSource {
  const stamp = `${stampOf(file)}:${hash('sha1', JSON.stringify(photos), 'base64')}`;
  return { path: file.path, stamp, read: () => read(file.path, photos) };
}

const nameKey = (path: string) => join(dirname(path), comparableName(basename(path)));

async function readSidecar(path: string, photos: NamedPhoto[]): Promise<Captions> {
  const lines = await readCaptionLines(path);
  return { captions: photos.flatMap(({ id }) => lines.map((text) => ({ photoId: id, text }))), warning: null };
}

const PROBLEMS = {
  unmatched: 'no photo that was indexed',
  ambiguous: 'photos in more than one folder (write the folder too)',
};

async function readTable(path: string, photos: NamedPhoto[]): Promise<Captions> {
  const find = photoFinder(dirname(path), photos);
  const rows = (await readCaptionTable(path)).map((row) => ({ ...row, found: find(row.name) }));
  const captions = rows.flatMap(({ found, caption }) =>
    found === 'ambiguous' ? [] : found.map((photoId) => ({ photoId, text: caption })),
  );
  const left = Map.groupBy(
    rows.filter(({ found }) => found === 'ambiguous' || found.length === 0),
    ({ found }) => (found === 'ambiguous' ? found : 'unmatched'),
  );
  const warnings = [...left].map(([problem, [first, ...more]]) => {
    const count = more.length === 0 ? '1 caption names' : `${(more.length + 1).toLocaleString('en')} captions name`;
    return `${count} ${PROBLEMS[problem]}, ${more.length === 0 ? '' : 'first '}"${first!.name}" on line ${first!.line}.`;
  });
  return { captions, warning: warnings.join(' ') || null };
}
