// A library of any size, as if of a drive that is unplugged. Each row's embedding is a Flickr8k photo's, moved by 0.3 to
// 0.7 of another's offset from their centre, and by noise of length 0.15, so that the rows keep the real clusters.
import { hash } from 'node:crypto';
import { cpSync, createReadStream, existsSync, globSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { finished } from 'node:stream/promises';
import sharp from 'sharp';
import { levelsOf } from '../src-main/encoders/closeness.ts';
import { readTerms } from '../src-main/encoders/vocabulary.ts';
import { refreshStale } from '../src-main/library/indexing/refresh-stale.ts';
import { type Library, openLibrary } from '../src-main/library/library.ts';
import { savePhoto } from '../src-main/library/photo-records.ts';
import type { Metadata } from '../src-main/media/metadata/metadata.ts';
import { FINGERPRINT_LETTERS } from '../src-main/media/pictures/decode-picture.ts';
import { chunks, indices, mean, rowOf, stackRows, unitLength } from '../src-main/system/matrix.ts';
import { Random } from '../src-main/system/random.ts';
import { masterLibrary } from './flickr8k.ts';
import { hashlight, scratch } from './harness.ts';

// The product's workers are started with this, and here ONNX Runtime runs in the benchmark's own process.
process.env.ORT_DISABLE_TELEMETRY = '1';

const CAMERAS = ['Canon EOS R5', 'Nikon D750', 'Apple iPhone 14', 'Fujifilm X-T3'];
const SIZES = [
  [6000, 4000],
  [6000, 4000],
  [4032, 3024],
  [4000, 6000],
  [3000, 3000],
] as const;
const PLACES = [
  { lat: 38.71, lon: -9.14 },
  { lat: 48.86, lon: 2.35 },
  { lat: 35.68, lon: 139.69 },
  undefined,
  undefined,
  undefined,
];
const [FIRST_DAY, YEARS] = [Date.UTC(2006, 0), 20];

/** The folder of such a library, which is made once. Its files are read through, so that they are in the system's cache. */
export async function largeLibrary(rows: number): Promise<string> {
  const folder = scratch(`rows-${rows}`);
  if (!existsSync(folder)) {
    await makeLargeLibrary(`${folder}-unfinished`, rows);
    renameSync(`${folder}-unfinished`, folder);
  }
  for (const file of globSync(['catalogue.sqlite', 'vectors/*/data/*'], { cwd: folder }))
    await finished(createReadStream(join(folder, file), { highWaterMark: 2 ** 22 }).resume());
  return folder;
}

async function makeLargeLibrary(folder: string, rows: number): Promise<void> {
  const copy = `${folder}-source`;
  for (const old of [folder, copy]) rmSync(old, { recursive: true, force: true });
  cpSync(masterLibrary(), copy, { recursive: true });
  mkdirSync(folder, { recursive: true });
  {
    using master = await openLibrary(copy);
    using library = await openLibrary(folder);
    await addRows(library, master, rows);
    await refreshStale(library.catalogue);
    await library.embeddings.image.table.tidy();
  }
  rmSync(copy, { recursive: true });
  hashlight(folder, ['train']);
}

async function addRows({ catalogue, embeddings, folder }: Library, master: Library, rows: number) {
  const [random, terms, root] = [new Random(1), await readTerms(), `${folder}-drive`];
  const { ids, embeddings: real } = await master.embeddings.image.read(master.embeddings.image.table.ids);
  const all = indices(real.rows);
  const centre = Float32Array.from(indices(real.columns), (at) => mean(all.map((row) => rowOf(real, row)[at]!)));
  const noise = Float32Array.from({ length: 2 ** 22 }, () => (0.15 * random.normal()) / Math.sqrt(real.columns));
  const grey = await sharp({ create: { width: 8, height: 8, channels: 3, background: 'grey' } })
    .jpeg()
    .toBuffer();
  // Real thumbnails would take 10 GB at a million rows.
  const thumbnailOf = (row: number) =>
    rows <= 100_000
      ? master.catalogue.value<Uint8Array>`SELECT jpeg FROM jpegs WHERE picture_id = ${ids[row]!}`!
      : grey;

  function mixed(row: number) {
    const [other, share] = [rowOf(real, random.pick(all)), 0.3 + 0.4 * random.uniform()];
    const own = noise.subarray(Math.floor(random.uniform() * (noise.length - real.columns)));
    return unitLength(rowOf(real, row).map((value, at) => value + share * (other[at]! - centre[at]!) + own[at]!));
  }

  const metadataOf = (id: number): Metadata => ({
    takenAt: new Date(FIRST_DAY + (YEARS * 365 * 864e5 * id) / rows).toISOString().slice(0, 19),
    camera: random.pick(CAMERAS),
    lens: '24-70mm f/2.8',
    iso: random.pick([100, 200, 400, 1600, 6400]),
    aperture: 2.8,
    exposureSeconds: 0.004,
    focalLength: 50,
    rating: random.pick([0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5]),
    gps: random.pick(PLACES),
    keywords: id % 10 === 0 ? [[random.pick(terms)]] : undefined,
  });

  catalogue.run`INSERT INTO folders (path) VALUES (${root})`;
  for (const group of chunks(indices(rows), 10_000)) {
    const items = group
      .map((index) => ({ id: index + 1, source: random.pick(all) }))
      .map((item) => ({ ...item, embedding: mixed(item.source) }));
    const levels = await levelsOf(stackRows(items.map(({ embedding }) => embedding)));
    catalogue.transaction(() =>
      items.forEach(({ id, source }, index) => {
        const [{ mean, spread, hub }, [width, height], metadata] = [levels[index]!, random.pick(SIZES), metadataOf(id)];
        const fingerprint = hash('sha256', String(id), 'base64url').slice(0, FINGERPRINT_LETTERS);
        catalogue.run`INSERT INTO pictures VALUES (${id}, ${fingerprint}, ${width}, ${height}, ${mean}, ${spread}, ${hub}, NULL)`;
        catalogue.run`INSERT INTO jpegs VALUES (${id}, ${thumbnailOf(source)})`;
        const [day, time] = [metadata.takenAt!.slice(0, 10), Date.parse(metadata.takenAt!)];
        const file = {
          path: join(root, day.slice(0, 4), day, `DSC_${id}.JPG`),
          bytes: 8e6 + id,
          modified: time,
          changed: time,
          inode: id,
        };
        savePhoto(catalogue, id, { ...file, format: 'jpeg', metadata, sidecars: [], sidecarStamp: '', pictureId: id });
        catalogue.run`UPDATE photos SET offline = 1 WHERE id = ${id}`;
      }),
    );
    await embeddings.image.add(items);
  }
}
