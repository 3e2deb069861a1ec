import { stat } from 'node:fs/promises';
import type { Task } from '../../system/progress.ts';
import { blame } from '../../system/user-error.ts';
import { readCaptionedFolder } from './captioned-folder.ts';
import { isCoco, readCoco } from './coco.ts';
import { DatasetFiles } from './dataset-files.ts';
import type { Dataset } from './dataset.ts';
import { readMatDataset } from './mat-dataset.ts';
import { matFamilyIn, matFamilyOf } from './mat-family.ts';
import { isMirflickr, readMirflickr } from './mirflickr.ts';
import { isNusWide, readNusWide } from './nus-wide.ts';

/** Tells a data set's layout from its files. `opened` is to close those that are read as the pictures are needed. */
export async function readDataset(path: string, opened: DisposableStack, task: Task): Promise<Dataset> {
  const found = await stat(path).catch(blame(path));
  if (!found.isDirectory()) return readMatDataset(matFamilyOf(path), opened);

  const files = new DatasetFiles(path);
  if (files.find('captions.csv')) return readCaptionedFolder(files, task);
  if (isMirflickr(files)) return readMirflickr(files);
  if (isNusWide(files)) return readNusWide(files);
  if (isCoco(files)) return readCoco(files);
  const family = matFamilyIn(files);
  return family ? readMatDataset(family, opened) : readCaptionedFolder(files, task);
}
