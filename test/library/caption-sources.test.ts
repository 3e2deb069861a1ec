import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { captionSources } from '../../src-main/library/caption-sources.ts';
import { shared, temporaryFolder, write } from '../support/files.ts';

const found = (path) => ({ path, bytes: 1, modified: 1, changed: 1, inode: 1 });
const photosIn = (root, names) => names.map((name, id) => ({ id, path: join(root, name) }));

async function read(names, texts) {
  const root = temporaryFolder();
  const files = Object.entries(texts).map(([name, content]) => found(write(join(root, name), content)));
  const all = await Promise.all(captionSources(photosIn(root, names), files, [root]).map((source) => source.read()));
  return {
    captions: all.flatMap(({ captions }) => captions.map(({ photoId, text }) => `${names[photoId]}: ${text}`)),
    warnings: all.flatMap(({ warning }) => warning ?? []),
  };
}

test('a text file gives its lines to the photos that it lies beside', async () => {
  const texts = { 'A.txt': 'One\r\n\r\nTwo', 'b.jpg.txt': 'Three', 'c.txt': '0 0.5 0.5 0.2 0.1\n', 'x/a.txt': 'Four' };
  expect(await read(['a.jpg', 'b.jpg', 'b.png', 'c.jpg'], texts)).toEqual({
    captions: ['a.jpg: One', 'a.jpg: Two', 'b.jpg: Three'],
    warnings: [],
  });
});

test("COCO's annotations find the images beside them, and not those of another set", async () => {
  const coco = {
    images: [{ id: 1, file_name: 'a.jpg' }],
    annotations: [1, 2].map((id) => ({ image_id: id, caption: 'Rex' })),
  };
  expect(
    await read(['coco/images/a.jpg', 'other/a.jpg'], { 'coco/annotations/val.json': JSON.stringify(coco) }),
  ).toEqual({
    captions: ['coco/images/a.jpg: Rex'],
    warnings: ['1 caption names no photo that was indexed, "2" in entry 2 of "annotations".'],
  });
});

test("a deleted photo's row does not go to another trip's photo of the same number", async () => {
  const table = 'image,caption\n2.jpg,Deleted\n1.jpg,Kept\n../oslo/3.jpg,Meant\noslo\\4.jpg,Meant too\n';
  expect(await read(['rome/1.jpg', 'oslo/2.jpg', 'oslo/3.jpg', 'oslo/4.jpg'], { 'rome/list.csv': table })).toEqual({
    captions: ['rome/1.jpg: Kept', 'oslo/3.jpg: Meant', 'oslo/4.jpg: Meant too'],
    warnings: [expect.stringMatching(/^1 caption names no photo near the others.*"2.jpg" on line 2/)],
  });
});

test('rows that fit no photo, or several, are counted', async () => {
  const table = 'image,caption\nx.jpg,"One\nline more"\na.jpg,Two\ny.jpg,Three\n';
  expect((await read(['1/a.jpg', '2/a.jpg'], { 'list.csv': table })).warnings).toEqual([
    '2 captions name no photo that was indexed, first "x.jpg" on line 2. ' +
      '1 caption names photos in more than one folder (write the folder too), "a.jpg" on line 4.',
  ]);
});

test('a document that only looks like a table is passed over in silence', async () => {
  const texts = {
    'README.txt': `${'Some words on the photos.\n'.repeat(9)}image,caption\nexample.jpg,What it shows\n`,
    'notes.txt': 'Print logo.png, which is the new one\n',
    'documents.csv': 'file,description\nlease.pdf,The lease\n',
  };
  expect(await read(['a.jpg'], texts)).toEqual({ captions: [], warnings: [] });
});

test('a stamp changes only with the photos that the file could name', () => {
  const files = ['/one/a.txt', '/one/lists/list.csv', '/two/list.csv'].map(found);
  const stamps = (...names) => captionSources(photosIn('/', names), files, ['/one', '/two']).map(({ stamp }) => stamp);
  const before = stamps('one/a.jpg', 'two/b.jpg');
  const after = stamps('one/a.jpg', 'two/b.jpg', 'one/new/c.jpg');
  expect(after.map((stamp, index) => stamp === before[index])).toEqual([true, false, true]);
});

test.skipIf(!existsSync(shared('data', 'flickr8k')))(
  'of the files of Flickr8k, only its captions give any',
  async () => {
    const root = shared('data', 'flickr8k');
    const photos = photosIn(join(root, 'images'), readdirSync(join(root, 'images')));
    const files = ['captions.csv', 'concepts.json', 'labels.csv'].map((name) => found(join(root, name)));
    const [table, ...others] = await Promise.all(captionSources(photos, files, [root]).map((source) => source.read()));
    expect(table.warning).toBeNull();
    expect(new Set(table.captions.map(({ photoId }) => photoId)).size).toBe(photos.length);
    expect(others).toMatchObject(Array(2).fill({ captions: [], warning: null }));
  },
);
