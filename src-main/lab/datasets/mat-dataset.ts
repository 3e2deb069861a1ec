import { indices, joinRows, type Matrix } from '../../system/matrix.ts';
import { UserError } from '../../system/user-error.ts';
import { type Dataset, type PaperDataset, type Pictures, randomSplit } from './dataset.ts';
import type { MatArray } from './mat-array.ts';
import type { MatFamily } from './mat-family.ts';
import { itemMatrix, labelsOf, openMatFile } from './mat-file.ts';

const PAPER_NAMES: [PaperDataset, RegExp][] = [
  ['mirflickr', /^mir|flickr.?25/i],
  ['nuswide', /^nus/i],
  ['coco', /coco/i],
];

/** Reads a file laid out as Wiki is, or the DCMH or CIRH files. `opened` is to close them. */
export async function readMatDataset({ name, isWhole, files }: MatFamily, opened: DisposableStack): Promise<Dataset> {
  const family = isWhole ? files[0]! : `the data set ${name}`;
  const arrays = new Map<string, MatArray>();
  for (const file of files)
    for (const [key, array] of opened.use(await openMatFile(file)).arrays) arrays.set(key, array);
  const about = { name, paper: PAPER_NAMES.find(([, pattern]) => pattern.test(name))?.[0] };

  /** The image, text and label arrays of one set of pairs. `where` says in which file each is expected. */
  function pairsIn(names: [string, string, string], where: string[]) {
    const missing = names.flatMap((key, index) =>
      arrays.has(key) ? [] : [isWhole ? key : `${key} (in ${name}${where[index]})`],
    );
    if (missing.length > 0) throw new UserError(`The arrays ${missing.join(', ')} are missing from ${family}.`);
    const [image, text, labels] = names.map((key) => arrays.get(key)!) as [MatArray, MatArray, MatArray];
    const count = labels.dimensions.find((size) => image.dimensions.includes(size) && text.dimensions.includes(size));
    if (!count || text.dimensions.length > 2 || labels.dimensions.length > 2) {
      const shapes = names.map((key) => `${key} is ${arrays.get(key)!.dimensions.join(' × ')}`);
      throw new UserError(`The arrays of ${family} do not hold the same number of pairs: ${shapes.join(', ')}.`);
    }
    const features = (array: MatArray, key: string) => {
      const matrix = itemMatrix(array, count);
      if (!matrix.data.every(Number.isFinite))
        throw new UserError(`${key} in ${family} holds values that are not numbers.`);
      return matrix;
    };
    return {
      image: image.dimensions.length > 2 ? picturesOf(image, count) : features(image, names[0]),
      text: features(text, names[1]),
      labels: labelsOf(features(labels, names[2])),
    };
  }

  if (['IAll', 'XAll', 'YAll', 'LAll'].some((key) => arrays.has(key))) {
    const pairs = pairsIn(
      [arrays.has('XAll') ? 'XAll' : 'IAll', 'YAll', 'LAll'],
      ['-iall.mat', '-yall.mat', '-lall.mat'],
    );
    return { ...about, ...pairs, split: randomSplit(pairs.labels.length) };
  }

  // Wiki is one file, with no database of its own: its training pairs are the database.
  const hasDatabase = !isWhole || arrays.has('I_db');
  const sets = Object.entries({ tr: '_train.mat', te: '_query.mat', ...(hasDatabase && { db: '_database.mat' }) }).map(
    ([suffix, file]) => pairsIn([`I_${suffix}`, `T_${suffix}`, `L_${suffix}`], [file, file, file]),
  );
  const [train, query, database = train] = sets.map(({ labels }, index) => {
    const start = sets.slice(0, index).reduce((sum, set) => sum + set.labels.length, 0);
    return indices(labels.length).map((pair) => start + pair);
  }) as [number[], number[], number[]?];
  const joined = (side: 'image' | 'text') => {
    const parts = sets.map((set) => set[side] as Matrix);
    if (parts.every(({ columns }) => columns && columns === parts[0]!.columns)) return joinRows(parts);
    throw new UserError(`The ${side} features of ${family} are not matrices of one width.`);
  };
  return {
    ...about,
    image: joined('image'),
    text: joined('text'),
    labels: sets.flatMap(({ labels }) => labels),
    split: { description: 'as the files give it', query, database, train },
  };
}

/** Raw pixels: height × width × 3 × pairs as MATLAB saves them, or pairs first, as SciPy does. */
function picturesOf({ dimensions, read }: MatArray, count: number): Pictures {
  const pairsLast = dimensions.at(-1) === count;
  const shape = pairsLast ? dimensions.slice(0, -1) : dimensions.slice(1);
  const channelAxis = shape.lastIndexOf(3);
  if (shape.length !== 3 || channelAxis < 0)
    throw new UserError(`An array of ${dimensions.join(' × ')} does not hold RGB pictures.`);
  const strides = [1, shape[0]!, shape[0]! * shape[1]!];
  // With the channels varying fastest, it was written row by row, as h5py writes pictures.
  const sides = indices(3).filter((axis) => axis !== channelAxis);
  const [down, across] = (pairsLast && channelAxis === 0 ? sides.reverse() : sides) as [number, number];
  const [height, width] = [shape[down]!, shape[across]!];
  const everything = pairsLast ? undefined : read(0, dimensions.at(-1)!);

  return {
    async at(pair) {
      const values = everything ?? read(pair, pair + 1);
      const pixels = new Uint8Array(height * width * 3).map((_, index) => {
        const [row, column] = [Math.floor(index / 3 / width), Math.floor(index / 3) % width];
        const place = row * strides[down]! + column * strides[across]! + (index % 3) * strides[channelAxis]!;
        return Number(values[everything ? place * count + pair : place]);
      });
      const { default: sharp } = await import('sharp');
      return sharp(pixels, { raw: { width, height, channels: 3 } })
        .png({ compressionLevel: 0 })
        .toBuffer();
    },
  };
}
