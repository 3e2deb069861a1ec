import pMap from 'p-map';
import { type DatasetFiles, readLines } from './dataset-files.ts';
import { type Dataset, randomSplit } from './dataset.ts';

const NAME = 'MIRFlickr-25K';

const CLASSES = `animals baby bird car clouds dog female flower food indoor lake male night people plant_life portrait
  river sea sky structures sunset transport tree water`.split(/\s+/);

export const isMirflickr = (files: DatasetFiles): boolean =>
  files.matching(/^(common_tags\.txt|tags1\.txt|plant_life\.txt)$/).length > 0;

/** The pairs that have a label and one of the common tags. The text is the photo's tags. */
export async function readMirflickr(files: DatasetFiles): Promise<Dataset> {
  const [common, ...lists] = files.require(NAME, ['common_tags.txt', ...CLASSES.map((name) => `${name}.txt`)]);
  // Each line is a tag and its count.
  const commonTags = new Set((await readLines(common!)).map((line) => line.split(/\s/)[0]));
  const members = await Promise.all(lists.map(readLines));
  const memberships = members.flatMap((ids, index) => ids.map((id) => ({ id: Number(id), label: CLASSES[index]! })));
  const labelled = [...Map.groupBy(memberships, ({ id }) => id)].sort(([a], [b]) => a - b);

  const tagFiles = files.require(
    NAME,
    labelled.map(([id]) => `tags/tags${id}.txt`),
  );
  const tags = await pMap(tagFiles, readLines, { concurrency: 16 });
  const pairs = labelled
    .map(([id, own], index) => ({ id, labels: own.map(({ label }) => label), tags: tags[index]! }))
    .filter((pair) => pair.tags.some((tag) => commonTags.has(tag)));
  return {
    name: NAME,
    paper: 'mirflickr',
    image: files.require(
      NAME,
      pairs.map(({ id }) => `im${id}.jpg`),
    ),
    text: pairs.map((pair) => pair.tags.join(' ')),
    labels: pairs.map(({ labels }) => labels),
    split: randomSplit(pairs.length),
  };
}
