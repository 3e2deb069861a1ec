import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { z } from 'zod';
import { messageOf, UserError } from '../../system/user-error.ts';
import type { DatasetFiles } from './dataset-files.ts';
import { type Dataset, randomSplit } from './dataset.ts';

const NAME = 'MS COCO';
const ANNOTATIONS = /^(?:captions|instances)_((?:train|val)\d{4})\.json$/;

const captionsSchema = z.object({
  images: z.array(z.object({ id: z.int(), file_name: z.string() })),
  annotations: z.array(z.object({ image_id: z.int(), caption: z.string() })),
});
const instancesSchema = z.object({
  categories: z.array(z.object({ id: z.int(), name: z.string() })),
  annotations: z.array(z.object({ image_id: z.int(), category_id: z.int() })),
});

async function readAnnotations<Schema extends z.ZodType>(path: string, schema: Schema): Promise<z.infer<Schema>> {
  try {
    return schema.parse(JSON.parse(await readFile(path, 'utf8')));
  } catch (error) {
    const cause =
      error instanceof z.ZodError ? `it has no proper ${error.issues[0]!.path.join('.')}` : messageOf(error);
    throw new UserError(`${path} is not a COCO annotation file: ${cause}.`);
  }
}

export const isCoco = (files: DatasetFiles): boolean => files.matching(ANNOTATIONS).length > 0;

/**
 * Every captioned image, with its first caption as the text. As in the paper, whose 123,287 pairs are all of train
 * and val, images with no object stay: they are relevant to nothing.
 */
export async function readCoco(files: DatasetFiles): Promise<Dataset> {
  // The 2014 and 2017 releases hold the same images, under other names.
  const [year] = files
    .matching(ANNOTATIONS)
    .map((path) => basename(path).slice(-9, -5))
    .sort();
  const pairs = [];
  for (const part of [`train${year}`, `val${year}`]) {
    const [captionFile, instanceFile] = files.require(NAME, [`captions_${part}.json`, `instances_${part}.json`]);
    const captions = await readAnnotations(captionFile!, captionsSchema);
    const instances = await readAnnotations(instanceFile!, instancesSchema);
    const categories = new Map(instances.categories.map(({ id, name }) => [id, name]));
    const captionsOf = Map.groupBy(captions.annotations, ({ image_id }) => image_id);
    const objectsOf = Map.groupBy(instances.annotations, ({ image_id }) => image_id);
    for (const { id, file_name: file } of captions.images.sort((a, b) => a.id - b.id)) {
      const text = captionsOf.get(id)?.[0]?.caption.trim();
      const labels = new Set(
        objectsOf.get(id)?.map(({ category_id: category }) => categories.get(category) ?? String(category)),
      );
      if (text) pairs.push({ file, text, labels: [...labels] });
    }
  }
  return {
    name: NAME,
    paper: 'coco',
    image: files.require(
      NAME,
      pairs.map(({ file }) => file),
    ),
    text: pairs.map(({ text }) => text),
    labels: pairs.map(({ labels }) => labels),
    split: randomSplit(pairs.length),
  };
}
