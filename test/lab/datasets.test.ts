import { existsSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, onTestFinished, test } from 'vitest';
import { randomSplit } from '../../src-main/lab/datasets/dataset.ts';
import { readDataset } from '../../src-main/lab/datasets/read-dataset.ts';
import { indices } from '../../src-main/system/matrix.ts';
import { quietly } from '../support/engine.ts';
import { folderOf, shared, temporaryFolder, write } from '../support/files.ts';
import { array, fromRows, WRITERS } from '../support/mat-files.ts';

function read(path) {
  const opened = new DisposableStack();
  onTestFinished(() => opened.dispose());
  return readDataset(path, opened, quietly);
}

const pairsOf = ({ image, text, labels }) =>
  image.map((path, pair) => [basename(path), text[pair], labels[pair].join(' ')]);
const each = (items, entry) => Object.fromEntries(items.map(entry));

async function expectToMiss(folder, file, message) {
  const content = readFileSync(join(folder, file));
  rmSync(join(folder, file));
  await expect(read(folder)).rejects.toThrow(message);
  write(join(folder, file), content);
}

test("a set of the paper's size gets the paper's split, with no query in the database", () => {
  const { query, database, train } = randomSplit(20_015);
  expect([query.length, database.length, train.length]).toEqual([2_000, 18_015, 5_000]);
  expect(new Set([...query, ...database]).size).toBe(20_015);
  expect(new Set(train).isSubsetOf(new Set(database))).toBe(true);
});

test('MIRFlickr-25K: the pairs that have a label and a common tag', async () => {
  const classes =
    'animals baby bird car clouds dog female flower food indoor lake male night people plant_life portrait river sea sky structures sunset transport tree water';
  const tags = ['sky\r\nblue\r\n', 'rare\r\n', 'dog\r\n', 'sky\r\n', 'dog\r\nsky\r\n'];
  const folder = await folderOf({
    ...each(classes.split(' '), (name) => [`annotations/${name}.txt`, '']),
    'annotations/sky.txt': '1\r\n2\r\n5\r\n',
    'annotations/dog.txt': '3\r\n5\r\n',
    'annotations/dog_r1.txt': '4\r\n',
    'mirflickr/doc/common_tags.txt': 'sky 845\r\ndog 372\r\n',
    ...each(tags, (text, at) => [`mirflickr/meta/tags/tags${at + 1}.txt`, text]),
    ...each(tags, (_, at) => [`mirflickr/meta/tags_raw/tags${at + 1}.txt`, 'Raw']),
    ...each(tags, (_, at) => [`mirflickr/im${at + 1}.jpg`, 'x']),
  });
  expect(pairsOf(await read(folder))).toEqual([
    ['im1.jpg', 'sky blue', 'sky'],
    ['im3.jpg', 'dog', 'dog'],
    ['im5.jpg', 'dog sky', 'dog sky'],
  ]);
  await expectToMiss(folder, 'mirflickr/im3.jpg', /MIRFlickr-25K, but lacks im3.jpg/);
  await expectToMiss(folder, 'annotations/lake.txt', /lacks lake.txt/);
  await expectToMiss(folder, 'mirflickr/doc/common_tags.txt', /lacks common_tags.txt/);
});

test('NUS-WIDE: the pairs that have one of the ten commonest concepts', async () => {
  const photos = indices(5);
  const flags = (...members) => photos.map((photo) => Number(members.includes(photo))).join('\r\n');
  const folder = await folderOf({
    'ImageList/Imagelist.txt': photos.map((photo) => `C:\\ImageData\\Flickr\\actor\\${photo}.jpg`).join('\r\n'),
    'NUS_WID_Tags/All_Tags.txt': photos
      .map((photo) => (photo === 2 ? '902' : `90${photo}      tag${photo} more`))
      .join('\r\n'),
    ...each(indices(9), (concept) => [`Groundtruth/AllLabels/Labels_c${concept}.txt`, flags(0, 1)]),
    'Groundtruth/AllLabels/Labels_sky.txt': flags(2, 4),
    ...each(indices(71), (concept) => [`Groundtruth/AllLabels/Labels_rare${concept}.txt`, flags(3)]),
    'Groundtruth/TrainTestLabels/Labels_sky_Train.txt': '1',
    ...each(photos, (photo) => [`Flickr/actor/${photo}.jpg`, 'x']),
  });
  expect(pairsOf(await read(folder)).slice(1)).toEqual([
    ['1.jpg', 'tag1 more', 'c0 c1 c2 c3 c4 c5 c6 c7 c8'],
    ['2.jpg', '', 'sky'],
    ['4.jpg', 'tag4 more', 'sky'],
  ]);
  await expectToMiss(folder, 'Flickr/actor/4.jpg', /lacks actor\/4.jpg/);
  await expectToMiss(folder, 'Groundtruth/AllLabels/Labels_sky.txt', /lacks 1 of the 81 files/);
  await expectToMiss(folder, 'NUS_WID_Tags/All_Tags.txt', /lacks All_Tags.txt/);
  write(join(folder, 'Groundtruth/AllLabels/Labels_sky.txt'), '1\n0');
  await expect(read(folder)).rejects.toThrow(/Labels_sky.txt has 2 lines, but Imagelist.txt has 5/);
});

test('COCO: train and val together, with first captions and object classes', async () => {
  const part = (name, ids) => ({
    [`annotations/captions_${name}.json`]: JSON.stringify({
      images: ids.map((id) => ({ id, file_name: `${id}.jpg` })),
      annotations: ['First', 'Second'].flatMap((word) =>
        ids.map((id) => ({ image_id: id, caption: `${word} of ${id}\n` })),
      ),
    }),
    [`annotations/instances_${name}.json`]: JSON.stringify({
      categories: [{ id: 18, name: 'dog' }],
      annotations: [ids[0], ids[0]].map((id) => ({ image_id: id, category_id: 18 })),
    }),
    ...each(ids, (id) => [`${name}/${id}.jpg`, 'x']),
  });
  const folder = await folderOf({ ...part('train2017', [9, 25]), ...part('val2017', [42]) });
  expect(pairsOf(await read(folder))).toEqual([
    ['9.jpg', 'First of 9', 'dog'],
    ['25.jpg', 'First of 25', ''],
    ['42.jpg', 'First of 42', 'dog'],
  ]);
  await expectToMiss(folder, 'annotations/instances_val2017.json', /lacks instances_val2017.json/);
  write(join(folder, 'annotations/captions_val2017.json'), '{"images": []}');
  await expect(read(folder)).rejects.toThrow(
    /captions_val2017.json is not a COCO annotation file: it has no proper annotations/,
  );
});

describe('a captioned folder', () => {
  const files = {
    ...each([...'abcd'], (name) => [`images/${name}.jpg`, 'x']),
    'captions.csv': 'image,caption\na.jpg,One\na.jpg,Again\nb.jpg,Two\nc.jpg,Three\nd.jpg,Four\n',
  };

  test.for([
    'image,split,labels\na.jpg,train,dog grass\nb.jpg,test,dog\nc.jpg,train,\nd.jpg,train,girl\n',
    '\ufeffLabels;;\r\nFile Name;Split;Labels\r\n;;\r\nA.JPG;Train;"Dog, grass"\r\nb.jpg;TEST;dog\r\nd.jpg;train;girl\r\nc.jpg;val;cat',
  ])('follows labels.csv, form %#', async (labels) => {
    const dataset = await read(await folderOf({ ...files, 'labels.csv': labels }));
    expect(pairsOf(dataset)).toEqual([
      ['a.jpg', 'One', 'dog grass'],
      ['b.jpg', 'Two', 'dog'],
      ['d.jpg', 'Four', 'girl'],
    ]);
    expect(dataset.split).toMatchObject({ query: [1], database: [0, 2], train: [0, 2] });
  });

  test('keeps a label of two words whole where commas separate them', async () => {
    const table = 'image,labels\na.jpg,hot dog, food\nb.jpg,hot tub\nc.jpg,food,\n';
    const { labels } = await read(await folderOf({ ...files, 'labels.csv': table }));
    expect(labels).toEqual([['hot dog', 'food'], ['hot tub'], ['food']]);
  });

  test('with no labels, makes a query relevant to its partner alone, and does not train on it', async () => {
    const { labels, split } = await read(await folderOf(files));
    expect(new Set(labels.flat()).size).toBe(4);
    expect(split.database).toEqual([0, 1, 2, 3]);
    expect([...split.train, ...split.query].sort()).toEqual([0, 1, 2, 3]);
  });

  test.for([
    [{ 'labels.csv': 'image,split,labels\na.jpg,train,dog\nz.jpg,test,dog\n' }, /lacks z.jpg/],
    [{ 'labels.csv': 'image,split,labels\na.jpg,train,dog\n' }, /no labelled photo in the test split/],
    [{ 'labels.csv': 'image,split,labels\na.jpg,trian,dog\n' }, /split of a.jpg is "trian"/],
    [{ 'labels.csv': 'image,split\na.jpg,train\n' }, /labels.csv. It needs the columns/],
    [{ 'labels.csv': 'image,labels\ne.jpg,dog\n', 'e.jpg': 'x' }, /lacks a caption for e.jpg/],
    [{ 'captions.csv': '' }, /has no captions/],
  ])('names what is missing, case %#', async ([changes, message]) => {
    await expect(read(await folderOf({ ...files, ...changes }))).rejects.toThrow(message);
  });
});

describe.for(Object.keys(WRITERS))('MAT %s', (version) => {
  const save = WRITERS[version];
  const rows = (count, width, from = 0) =>
    indices(count).map((row) => indices(width).map((column) => from + row + column / 4));
  const classes = (count) => fromRows(indices(count).map((row) => [row % 2, 1]));

  test('CIRH files give their own split, from any one of them or from their folder', async () => {
    const folder = temporaryFolder();
    for (const [file, key, count, from] of [
      ['train', 'tr', 3, 0],
      ['query', 'te', 4, 10],
      ['database', 'db', 5, 20],
    ]) {
      const text = { ...fromRows(rows(count, 2, from)), sparse: true };
      await save(join(folder, `mir_${file}.mat`), {
        [`I_${key}`]: fromRows(rows(count, 6, from)),
        [`T_${key}`]: text,
        [`L_${key}`]: classes(count),
      });
    }
    const dataset = await read(join(folder, 'mir_query.mat'));
    expect(await read(folder)).toEqual(dataset);
    expect(dataset).toMatchObject({
      paper: 'mirflickr',
      split: { train: [0, 1, 2], query: [3, 4, 5, 6], database: [7, 8, 9, 10, 11] },
    });
    expect([...dataset.image.data]).toEqual([...rows(3, 6), ...rows(4, 6, 10), ...rows(5, 6, 20)].flat());
    expect([...dataset.text.data]).toEqual([...rows(3, 2), ...rows(4, 2, 10), ...rows(5, 2, 20)].flat());
    expect(dataset.labels.slice(0, 2)).toEqual([['class 2'], ['class 1', 'class 2']]);
    rmSync(join(folder, 'mir_database.mat'));
    await expect(read(folder)).rejects.toThrow(/arrays I_db \(in mir_database.mat\).* are missing/);
  });

  test('DCMH files give features, saved either way round, or upright pictures', async () => {
    const folder = temporaryFolder();
    const at = (part) => join(folder, `nus-wide-tc10-${part}.mat`);
    await save(at('yall'), { YAll: fromRows(rows(5, 3)) });
    await expect(read(folder)).rejects.toThrow(/IAll \(in nus-wide-tc10-iall.mat\), LAll/);
    await save(at('lall'), { LAll: classes(5) });
    await save(at('iall'), { XAll: array([4, 5], Float64Array.from(rows(5, 4).flat())) });
    expect([...(await read(folder)).image.data]).toEqual(rows(5, 4).flat());
    await save(at('iall'), { XAll: fromRows(rows(6, 4)) });
    await expect(read(folder)).rejects.toThrow(/XAll is 6 × 4, YAll is 5 × 3/);

    // Two rows of four pixels. Each value is its own position in the file.
    await save(at('iall'), { IAll: array([2, 4, 3, 5], Uint8Array.from(indices(120))) });
    const { data, info } = await sharp(await (await read(folder)).image.at(1))
      .raw()
      .toBuffer({ resolveWithObject: true });
    expect([info.width, info.height, ...data.subarray(0, 6)]).toEqual([4, 2, 24, 32, 40, 26, 34, 42]);
  });

  test('DCMH files are found in folders of their own, and a variant by its name', async () => {
    const folder = temporaryFolder();
    const at = (name) => write(join(folder, name), '');
    await save(at('YAll/mirflickr25k-yall.mat'), { YAll: fromRows(rows(5, 3)) });
    await save(at('LAll/mirflickr25k-lall.mat'), { LAll: classes(5) });
    await save(at('IAll/mirflickr25k-iall-vgg.mat'), { XAll: fromRows(rows(5, 4)) });
    at('FAll/mirflickr25k-fall.mat');
    expect((await read(folder)).image.columns).toBe(4);
    await save(at('IAll/mirflickr25k-iall-clip.mat'), { XAll: fromRows(rows(5, 6)) });
    await expect(read(folder)).rejects.toThrow(/Name one: .*iall-clip.mat, .*iall-vgg.mat/);
    expect((await read(join(folder, 'IAll/mirflickr25k-iall-clip.mat'))).image.columns).toBe(6);
  });

  test('a file that is cut short is named', async () => {
    const file = join(temporaryFolder(), 'cut.mat');
    await save(file, { I_tr: fromRows(rows(300, 6)) });
    write(file, readFileSync(file).subarray(0, 1100));
    await expect(read(file)).rejects.toThrow(/Cannot read .*cut.mat/);
  });
});

test.for([
  ['wiki/wikiData.mat', [693, 2_173, 2_173]],
  ['flickr8k', [965, 5_782, 5_000]],
])('%s has the split of its protocol', async ([name, sizes], { skip }) => {
  skip(!existsSync(shared('data', name)), 'the data set is not beside the checkout');
  const { query, database, train } = (await read(shared('data', name))).split;
  expect([query.length, database.length, train.length]).toEqual(sizes);
});
