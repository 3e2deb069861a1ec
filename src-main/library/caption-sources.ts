import { hash } from 'node:crypto';
import { basename, dirname, join, sep } from 'node:path';
import { readCaptionTable } from '../media/caption-table.ts';
import { readCaptionLines } from '../media/caption-text.ts';
import { comparableName, withoutExtension } from '../media/file-kinds.ts';
import type { Catalogue } from './catalogue.ts';
import { type NamedPhoto, photoFinder } from './photo-names.ts';
import { type FoundFile, type Scan, stampOf } from './scan.ts';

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
export function captionSources(catalogue: Catalogue, scan: Scan): CaptionSource[] {
  const tables = scan.captionTables.map((file) => {
    const photos = photosBelow(catalogue, dirname(file.path));
    return source(file, photos, () => readTable(file.path, photos));
  });
  const beside = photosByStem(catalogue, scan.textFiles);
  const sidecars = scan.textFiles.flatMap((file) => {
    const photos = beside.get(nameKey(withoutExtension(file.path)));
    return photos ? [source(file, photos, () => readSidecar(file.path, photos))] : [];
  });
  return [...tables, ...sidecars].sort((a, b) => (a.path < b.path ? -1 : 1));
}

function source(file: FoundFile, photos: NamedPhoto[], read: CaptionSource['read']): CaptionSource {
  return { path: file.path, stamp: `${stampOf(file)}:${hash('sha1', JSON.stringify(photos), 'base64')}`, read };
}

function photosBelow(catalogue: Catalogue, folder: string): NamedPhoto[] {
  const prefix = join(folder, sep);
  const beyond = prefix.slice(0, -1) + String.fromCharCode(sep.charCodeAt(0) + 1);
  return catalogue.all<NamedPhoto>`SELECT id, path FROM photos WHERE path > ${prefix} AND path < ${beyond} ORDER BY path`;
}

const nameKey = (path: string) => join(dirname(path), comparableName(basename(path)));

/** The photos in the folders that have text files, under their names with and without the extension. */
function photosByStem(catalogue: Catalogue, textFiles: FoundFile[]): Map<string, NamedPhoto[]> {
  const byStem = new Map<string, NamedPhoto[]>();
  if (textFiles.length === 0) return byStem;
  const folders = new Set(textFiles.map(({ path }) => dirname(path)));
  for (const photo of catalogue.all<NamedPhoto>`SELECT id, path FROM photos ORDER BY path`) {
    if (!folders.has(dirname(photo.path))) continue;
    const key = nameKey(photo.path);
    for (const stem of [key, withoutExtension(key)]) byStem.set(stem, [...(byStem.get(stem) ?? []), photo]);
  }
  return byStem;
}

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
