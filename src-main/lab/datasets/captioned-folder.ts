import { basename, relative } from 'node:path';
import { captionSources } from '../../library/caption-sources.ts';
import { photoFinder } from '../../library/photo-names.ts';
import { scanFolders } from '../../library/scanning/scan.ts';
import { isPictureName, isRawName } from '../../media/file-kinds.ts';
import type { Task } from '../../system/progress.ts';
import { blame, UserError } from '../../system/user-error.ts';
import type { DatasetFiles } from './dataset-files.ts';
import { type Dataset, MOST_TRAINING_PAIRS, randomSplit, type Split } from './dataset.ts';
import { type LabelRow, readLabelTable } from './label-table.ts';

/** A folder with captions as the app reads them, and perhaps a labels.csv. A photo's text is its first caption. */
export async function readCaptionedFolder(files: DatasetFiles, task: Task): Promise<Dataset> {
  const { root } = files;
  using scan = await scanFolders({ roots: [root], excluded: [] }, task);
  const listings = Array.from(scan.folders.keys(), scan.listingOf);
  const paths = listings
    .flatMap(({ pictures }) => pictures)
    .map(({ path }) => path)
    .filter((path) => isPictureName(path) && !isRawName(path))
    .sort();
  const photos = paths.map((path, id) => ({ id, path }));
  const captions = new Map<number, string>();
  const texts = listings.flatMap((listing) => listing.texts);
  for (const source of captionSources(photos, texts, [root])) {
    const found = await source.read().catch(blame(source.path));
    for (const { photoId, text } of found.captions) if (!captions.has(photoId)) captions.set(photoId, text);
  }
  if (paths.length === 0) throw new UserError(`${root} has no pictures, and no MAT files of features.`);
  if (captions.size === 0)
    throw new UserError(`${root} has no captions: no table that names its photos, and no .txt beside them.`);
  const pairsOf = (ids: number[]) => ({
    name: basename(root),
    image: ids.map((id) => paths[id]!),
    text: ids.map((id) => captions.get(id)!),
  });

  const labelFile = files.find('labels.csv');
  if (!labelFile) {
    const ids = [...captions.keys()].sort((a, b) => a - b);
    return { ...pairsOf(ids), labels: ids.map((id) => [relative(root, paths[id]!)]), split: partnerSplit(ids.length) };
  }

  const all = await readLabelTable(labelFile).catch(blame(labelFile));
  const rows = all.filter(({ labels, split }) => labels.length > 0 && split !== 'validation');
  const find = photoFinder(root, photos);
  const ids = rows.map(({ name }) => {
    const found = find(name);
    if (found === 'ambiguous')
      throw new UserError(`labels.csv names ${name}, which is in several folders. Write the folder too.`);
    return found[0] ?? -1;
  });
  const namesWhere = (test: (id: number) => boolean) =>
    rows.filter((_, index) => test(ids[index]!)).map(({ name }) => name);
  const [absent, uncaptioned] = [namesWhere((id) => id < 0), namesWhere((id) => !captions.has(id))];
  if (absent.length > 0) throw files.lacks('a labelled folder', absent);
  if (uncaptioned.length > 0)
    throw files.lacks(
      'a labelled folder',
      uncaptioned.map((name) => `a caption for ${name}`),
    );
  const repeated = [...Map.groupBy(ids, (id) => id).values()].find((group) => group.length > 1);
  if (repeated)
    throw new UserError(`labels.csv names ${paths[repeated[0]!]} more than once. Give its labels in one row.`);
  return {
    ...pairsOf(ids),
    labels: rows.map(({ labels }) => labels),
    split: givenSplit(rows) ?? randomSplit(rows.length),
  };
}

function givenSplit(rows: LabelRow[]): Split | undefined {
  if (!rows[0]?.split) return undefined;
  const [query, database] = (['test', 'train'] as const).map((name) => {
    const pairs = rows.flatMap(({ split }, index) => (split === name ? [index] : []));
    if (pairs.length === 0) throw new UserError(`labels.csv has no labelled photo in the ${name} split.`);
    return pairs;
  }) as [number[], number[]];
  const description = 'as labels.csv gives it, with labelled photos only; the first of the train pairs train';
  return { description, query, database, train: database.slice(0, MOST_TRAINING_PAIRS) };
}

/** With no labels a query is relevant to its own partner alone, so the database must hold the query pairs too. */
function partnerSplit(pairs: number): Split {
  const { description, query, database, train } = randomSplit(pairs);
  return {
    description: `${description}; there are no labels, so a query's own partner is its one relevant item`,
    query,
    database: [...database, ...query].sort((a, b) => a - b),
    train,
  };
}
