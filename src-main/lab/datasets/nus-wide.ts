import { basename } from 'node:path';
import { indices } from '../../system/matrix.ts';
import { UserError } from '../../system/user-error.ts';
import { type DatasetFiles, readLines } from './dataset-files.ts';
import { type Dataset, randomSplit } from './dataset.ts';

const NAME = 'NUS-WIDE';
/** The release has 81 concepts, of which the ten commonest are used. With any missing, those could be others. */
const [ALL_CONCEPTS, CONCEPTS] = [81, 10];

export const isNusWide = (files: DatasetFiles): boolean =>
  files.matching(/^(imagelist\.txt|all_tags\.txt|alllabels)$/).length > 0;

/** The pairs that have one of the ten commonest concepts. The text is the photo's tags. */
export async function readNusWide(files: DatasetFiles): Promise<Dataset> {
  const [listFile, tagFile] = files.require(NAME, ['Imagelist.txt', 'All_Tags.txt']) as [string, string];
  // The release's TrainTestLabels folder has files of the same kind, for its own split.
  const names = new Set(files.matching(/^labels_(?!.*_(train|test)\.txt).*\.txt$/).map((path) => basename(path)));
  if (names.size < ALL_CONCEPTS) {
    throw files.lacks(NAME, [
      `${ALL_CONCEPTS - names.size} of the ${ALL_CONCEPTS} files Groundtruth/AllLabels/Labels_<concept>.txt`,
    ]);
  }
  const labelFiles = files.require(NAME, [...names]);

  const images = await readLines(listFile);
  const aligned = async (path: string) => {
    const lines = await readLines(path);
    if (lines.length === images.length) return lines;
    throw new UserError(`${path} has ${lines.length} lines, but Imagelist.txt has ${images.length}. They must match.`);
  };
  const concepts = [];
  for (const path of labelFiles) {
    const members = new Set((await aligned(path)).flatMap((line, index) => (line === '1' ? [index] : [])));
    concepts.push({ name: basename(path).slice('Labels_'.length, -'.txt'.length), members });
  }
  const commonest = concepts.sort((a, b) => b.members.size - a.members.size).slice(0, CONCEPTS);
  const labelsOf = (index: number) => commonest.filter(({ members }) => members.has(index)).map(({ name }) => name);
  const pairs = indices(images.length).filter((index) => labelsOf(index).length > 0);

  const tags = await aligned(tagFile);
  // Lines read like C:\ImageData\Flickr\actor\0001_2124494179.jpg, and copies keep the last folder or none.
  const locate = (line: string) => {
    const parts = line.split(/[\\/]/);
    const withFolder = parts.slice(-2).join('/');
    return files.find(withFolder) || !files.find(parts.at(-1)!) ? withFolder : parts.at(-1)!;
  };
  return {
    name: NAME,
    paper: 'nuswide',
    image: files.require(
      NAME,
      pairs.map((index) => locate(images[index]!)),
    ),
    // Each line starts with the photo's Flickr id.
    text: pairs.map((index) => tags[index]!.split(/\s+/).slice(1).join(' ')),
    labels: pairs.map(labelsOf),
    split: randomSplit(pairs.length),
  };
}
