import { constants } from 'node:fs';
import { copyFile, mkdir, readdir, stat, utimes, writeFile } from 'node:fs/promises';
import { basename, dirname, extname, join } from 'node:path';
import pMap from 'p-map';
import type { Encoder } from '../../encoders/encoder.ts';
import { comparableName, withoutExtension } from '../../media/file-kinds.ts';
import type { Task } from '../../system/progress.ts';
import { fileProblem, messageOf, UserError } from '../../system/user-error.ts';
import type { Catalogue } from '../catalogue.ts';
import { pairOf, photosById, type Photo } from '../photo-queries.ts';
import { loadPhoto } from '../photo-records.ts';

export interface ExportReport {
  written: string[];
  /** How many of the files written say where they were taken. */
  withPosition: number;
  failed: { path: string; reason: string }[];
}

/** Copies photos to a folder, both files of a pair and their sidecars included. With a `side`, it writes JPEGs with no metadata. */
export async function exportPhotos(
  { catalogue, encoder }: { catalogue: Catalogue; encoder: Encoder },
  { photoIds, folder, side }: { photoIds: number[]; folder: string; side?: number },
  { report, signal }: Task,
): Promise<ExportReport> {
  const freeStem = await stemsFor(folder);
  const result: ExportReport = { written: [], withPosition: 0, failed: [] };

  async function writeJpeg({ path }: Photo) {
    const target = join(folder, `${freeStem(withoutExtension(basename(path)), ['.jpg'])}.jpg`);
    await writeFile(target, await encoder.renderJpeg(path, side!, { signal }), { flag: 'wx' });
    result.written.push(target);
  }

  async function copyOriginals(photo: Photo) {
    const files = filesOf(catalogue, photo);
    const endings = files.map(({ ending }) => ending);
    const stem = freeStem(withoutExtension(basename(photo.path)), endings);
    for (const { path, ending, hasPosition } of files) {
      const [target, { atime, mtime }] = [join(folder, stem + ending), await stat(path)];
      await copyFile(path, target, constants.COPYFILE_EXCL);
      await utimes(target, atime, mtime);
      result.written.push(target);
      if (hasPosition) result.withPosition++;
    }
  }

  const photos = withoutSecondHalves(photosById(catalogue, [...new Set(photoIds)]));
  let done = 0;
  const exportOne = async (photo: Photo) => {
    try {
      if (photo.offline) throw new UserError('It is offline.');
      await (side ? writeJpeg : copyOriginals)(photo);
    } catch (error) {
      result.failed.push({ path: photo.path, reason: fileProblem(error) });
    }
    report({ stage: 'export', done: ++done, total: photos.length });
  };
  await pMap(photos, exportOne, { concurrency: encoder.workers, signal });
  return result;
}

function withoutSecondHalves(photos: Photo[]): Photo[] {
  const halves = new Set<string | null>();
  return photos.filter(({ path, pairedWith }) => !halves.has(path) && halves.add(pairedWith));
}

/** A photo's files, each with what follows the stem in its name. */
function filesOf(catalogue: Catalogue, { id }: Photo) {
  const files = pairOf(catalogue, id).flatMap((each) => {
    const { path, metadata, sidecars } = loadPhoto(catalogue, each)!;
    const xmp = sidecars.filter(({ name }) => /\.xmp$/i.test(name));
    return [{ name: basename(path), metadata }, ...xmp].map(({ name, metadata: { gps } }) => ({
      path: join(dirname(path), name),
      ending:
        comparableName(withoutExtension(name)) === comparableName(basename(path))
          ? extname(path) + extname(name)
          : extname(name),
      hasPosition: Boolean(gps),
    }));
  });
  return [...new Map(files.map((file) => [comparableName(file.ending), file])).values()];
}

/** Makes the folder, and a function that gives a stem which is free there with all these endings. */
async function stemsFor(folder: string) {
  const names = await mkdir(folder, { recursive: true })
    .then(() => readdir(folder))
    .catch((error: unknown) => {
      throw new UserError(`Cannot export to ${folder} (${messageOf(error)}).`);
    });
  const taken = new Set(names.map(comparableName));
  const copies = new Map<string, number>();
  return (wanted: string, endings: string[]) => {
    for (let copy = copies.get(wanted) ?? 1; ; copy++) {
      const stem = copy === 1 ? wanted : `${wanted} (${copy})`;
      const names = endings.map((ending) => comparableName(stem + ending));
      if (names.some((name) => taken.has(name))) continue;
      for (const name of names) taken.add(name);
      copies.set(wanted, copy + 1);
      return stem;
    }
  };
}
