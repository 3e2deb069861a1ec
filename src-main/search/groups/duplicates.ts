import pMap from 'p-map';
import type { Encoder } from '../../encoders/encoder.ts';
import type { Catalogue } from '../../library/catalogue.ts';
import { stampOf } from '../../library/found-file.ts';
import type { Library } from '../../library/library.ts';
import { type Photo, photosById } from '../../library/photo-queries.ts';
import { loadPhoto } from '../../library/photo-records.ts';
import { isRaw } from '../../media/pictures/formats.ts';
import type { Task } from '../../system/progress.ts';
import { UserError } from '../../system/user-error.ts';
import { WorkerPool, WorkerStall } from '../../system/worker-pool.ts';
import { areOtherFrames, type Frame } from './frames.ts';
import { type Inspector, nearCopies } from './near-copies.ts';

export interface DuplicateGroup {
  kind: 'exact' | 'near';
  /** The best copy first. Of files with equal bytes, a near group has only the first. */
  photos: (Photo & Pick<Copy, 'bytes' | 'annotated'>)[];
}

interface Copy extends Frame {
  photo: Photo;
  bytes: number;
  modified: number;
  stamp: string;
  raw: boolean;
  /** It has a sidecar, or the user has tagged or collected it. */
  annotated: boolean;
  isLink?: boolean;
}

interface Checking {
  catalogue: Catalogue;
  encoder: Encoder;
  inspector: Inspector;
  signal: AbortSignal;
  /** The files that could not be vouched for. */
  leftOut: Set<Copy>;
}

const PATIENCE_MS = 120_000;

/** Groups of files of which all but the first could go, those that free the most room first. */
export async function findDuplicates(library: Library, encoder: Encoder, task: Task) {
  const { catalogue } = library;
  await using inspector: Inspector = new WorkerPool('duplicates-worker', import.meta.url, 1);
  const near = await nearCopies(library, inspector, task);
  const shared = catalogue.json<number[]>`
    SELECT json_group_array(picture_id) FROM (
      SELECT picture_id FROM photos WHERE picture_id NOTNULL GROUP BY picture_id HAVING count(*) > 1)`;
  const placed = new Set(near.flat());
  const families = [...near, ...shared.filter((id) => !placed.has(id)).map((id) => [id])];

  const checking = { catalogue, encoder, inspector, signal: task.signal, leftOut: new Set<Copy>() };
  let done = 0;
  const check = (family: number[]) =>
    groupsAmong(family, checking).finally(() => task.report({ stage: 'photos', done: ++done, total: families.length }));
  const groups = (await pMap(families, check, { concurrency: encoder.workers, signal: task.signal })).flat();
  if (checking.leftOut.size > 0) {
    task.note(
      `Possible copies that are offline, unreadable or changed since they were indexed were left out: ${checking.leftOut.size}.`,
    );
  }
  return { groups: groups.sort((a, b) => spareBytes(b) - spareBytes(a) || a.photos[0]!.id - b.photos[0]!.id) };
}

const spareBytes = ({ photos }: DuplicateGroup) => photos.slice(1).reduce((sum, { bytes }) => sum + bytes, 0);

async function groupsAmong(pictureIds: number[], checking: Checking): Promise<DuplicateGroup[]> {
  const files = await distinctFiles(copiesOfAll(checking.catalogue, pictureIds), checking);
  const sameBytes: Copy[][] = [];
  for (const alike of Map.groupBy(files, ({ pictureId, bytes }) => `${pictureId}:${bytes}`).values())
    sameBytes.push(...(alike.length > 1 ? await byChecksum(alike, checking) : [alike]));
  // A RAW is a negative: no JPEG can stand for it, nor it for a JPEG.
  const versions = sameBytes.map(([first]) => first!).filter(({ raw }) => !raw);
  const groupsOf = (kind: DuplicateGroup['kind'], lists: Copy[][]) =>
    lists
      .filter((copies) => copies.length > 1)
      .map((copies) => ({
        kind,
        photos: copies.map(({ photo, bytes, annotated }) => ({ ...photo, bytes, annotated })),
      }));
  return [...groupsOf('exact', sameBytes), ...groupsOf('near', byFrame(versions.sort(bestFirst)))];
}

/** None where all that shares a picture is a RAW and its twin. */
function copiesOfAll(catalogue: Catalogue, pictureIds: number[]): Copy[] {
  const ids = pictureIds.flatMap((id) => catalogue.column<number>`SELECT id FROM photos WHERE picture_id = ${id}`);
  const copies = photosById(catalogue, ids).map((photo) => {
    const stored = loadPhoto(catalogue, photo.id)!;
    const [{ bytes, modified, format }, { takenAt, subsecond }] = [stored, stored.metadata];
    const isKept = catalogue.get`SELECT 1 FROM kept_photos WHERE photo_id = ${photo.id}` !== undefined;
    const annotated = isKept || stored.sidecars.length > 0;
    return {
      ...photo,
      photo,
      annotated,
      bytes,
      modified,
      format,
      takenAt,
      subsecond,
      stamp: stampOf(stored),
      raw: isRaw(format),
    };
  });
  return copies.length === 2 && copies[0]!.raw !== copies[1]!.raw ? [] : copies;
}

/**
 * One path for each file that is still as it was indexed, the best first. A file is known by its inode number, size and
 * times. The device is no help, since a share that is mounted twice has two; and where every inode number is zero, the
 * times alone must differ.
 */
async function distinctFiles(copies: Copy[], { inspector, signal, leftOut }: Checking): Promise<Copy[]> {
  const online = copies.filter(({ photo }) => !photo.offline);
  const paths = online.map(({ path }) => path);
  const states = await inspector.run('lookAt', paths, { signal, patienceMs: PATIENCE_MS }).catch((error: unknown) => {
    throw error instanceof WorkerStall ? new UserError(`The drive of ${paths[0]} has stopped answering.`) : error;
  });
  const stateOf = new Map(online.map((copy, at) => [copy, states[at]]));
  const present = copies.flatMap((copy) => {
    const state = stateOf.get(copy);
    return state?.stamp === copy.stamp ? [{ ...copy, ...state }] : (leftOut.add(copy), []);
  });
  const byFile = Map.groupBy(present.sort(bestFirst), ({ inode, stamp }) => `${inode}:${stamp}`);
  return Array.from(byFile.values(), ([first]) => first!);
}

async function byChecksum(copies: Copy[], { encoder, signal, leftOut }: Checking): Promise<Copy[][]> {
  const read: (Copy & { sha256: string })[] = [];
  for (const copy of copies) {
    const sum = await encoder.checksum(copy.path, { signal, bytes: copy.bytes }).catch(() => signal.throwIfAborted());
    if (sum && stampOf(sum) === copy.stamp) read.push({ ...copy, sha256: sum.sha256 });
    else leftOut.add(copy);
  }
  return [...Map.groupBy(read, ({ sha256 }) => sha256).values()];
}

function byFrame(copies: Copy[]): Copy[][] {
  const frames: Copy[][] = [];
  for (const copy of copies) {
    const frame = frames.find((others) => !others.some((other) => areOtherFrames(copy, other)));
    if (frame) frame.push(copy);
    else frames.push([copy]);
  }
  return frames;
}

/** The highest of the first of these that differs is the better copy. */
const merits = ({ width, height, takenAt, annotated, bytes, isLink, photo, modified, path }: Copy) => [
  // A somewhat larger copy with no capture time is more likely an enlargement than the original.
  width * height * (takenAt ? 3 : 1),
  Number(annotated),
  bytes,
  Number(!isLink),
  Number(Boolean(photo.pairedWith)),
  -modified,
  -path.length,
  -photo.id,
];

function bestFirst(a: Copy, b: Copy): number {
  const others = merits(b);
  return merits(a).reduce((order, merit, at) => order || others[at]! - merit, 0);
}
