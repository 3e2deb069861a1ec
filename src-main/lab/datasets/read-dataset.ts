import { stat } from 'node:fs/promises';
import type { Task } from '../../system/progress.ts';
import { fileProblem, UserError } from '../../system/user-error.ts';
import { readCaptionedFolder } from './captioned-folder.ts';
import { isCoco, readCoco } from './coco.ts';
import { DatasetFiles } from './dataset-files.ts';
import type { Dataset } from './dataset.ts';
import { matFamilyOf, readMatDataset } from './mat-dataset.ts';
import { isMirflickr, readMirflickr } from './mirflickr.ts';
import { isNusWide, readNusWide } from './nus-wide.ts';

/** Tells a data set's layout from its files. `opened` is to close those that are read as the pictures are needed. */
export async function readDataset(path: string, opened: DisposableStack, task: Task): Promise<Dataset> {
  const found = await stat(path).catch((error: unknown) => {
    throw new UserError(`Cannot read ${path}. ${fileProblem(error)}`);
  });
  if (!found.isDirectory()) return readMatDataset(path, opened);

  const files = new DatasetFiles(path);
  if (files.find('captions.csv')) return readCaptionedFolder(files, task);
  if (isMirflickr(files)) return readMirflickr(files);
  if (isNusWide(files)) return readNusWide(files);
  if (isCoco(files)) return readCoco(files);
  const families = [...Map.groupBy(files.matching(/\.mat$/), matFamilyOf).values()].map(([first]) => first!);
  if (families.length > 1) {
    throw new UserError(
      `${path} holds several data sets. Name one: ${families.map((file) => files.shortName(file)).join(', ')}.`,
    );
  }
  return families[0] ? readMatDataset(families[0], opened) : readCaptionedFolder(files, task);
}
