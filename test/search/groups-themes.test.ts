import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { updateLibrary } from '../../src-main/library/indexing/update-library.ts';
import { photosById } from '../../src-main/library/photo-queries.ts';
import { Themes } from '../../src-main/search/groups/themes.ts';
import { hashlight } from '../support/command.ts';
import { quietly } from '../support/engine.ts';
import { draw, write } from '../support/files.ts';
import { encoder, indexed, shoot } from '../support/library.ts';

const SUBJECTS = ['bicycle', 'guitar', 'dog'];

async function album() {
  const shots = SUBJECTS.flatMap((subject) =>
    [1, 2, 3, 4].map(async (day) => [
      `${subject} ${day}.jpg`,
      await shoot(subject, { taken: `2019:07:0${day} 12:00:00`, width: 200 + 60 * day }),
    ]),
  );
  return indexed(Object.fromEntries(await Promise.all(shots)));
}

test('photos of a kind make one theme, named for them, and the same each time', async () => {
  const { withLibrary } = await album();
  await withLibrary(async (library) => {
    const themes = new Themes(library);
    const listed = await themes.list();
    expect(listed.map(({ photos }) => photos)).toEqual([4, 4, 4]);
    for (const { id, name, cover } of listed) {
      const photoIds = await themes.photosOf(id);
      const subject = SUBJECTS.find((word) => name.includes(word));
      for (const { path } of photosById(library.catalogue, photoIds)) expect(path, name).toContain(subject);
      expect(cover[0]).toBe(photoIds[0]);
    }
    expect(await new Themes(library).list()).toEqual(listed);
    await expect(themes.photosOf(99)).rejects.toThrow('no such theme');
  });
});

test('a new photo joins the themes as they are, and a large change makes new ones', async () => {
  const { withLibrary, at } = await album();
  await withLibrary(async (library) => {
    const themes = new Themes(library);
    const updated = async () => (await updateLibrary(library, encoder, quietly), themes.list());
    const names = (list) => list.map(({ id, name }) => `${id} ${name}`).sort();
    const before = await themes.list();
    write(at('rocket.jpg'), await draw('rocket'));
    const after = await updated();
    expect(names(after)).toEqual(names(before));
    expect(after.map(({ photos }) => photos)).toEqual([5, 4, 4]);
    for (const day of [1, 2, 3, 4]) rmSync(at(`dog ${day}.jpg`));
    expect(names(await updated()).join()).toMatch(/^(?!.*dog).*rocket/);
  });
});

test('a library of no photos has no themes, and one of one photo has one', async () => {
  const listOf = async (files) => (await indexed(files)).withLibrary((library) => new Themes(library).list());
  expect(await listOf({})).toEqual([]);
  expect(await listOf({ 'a.jpg': 'dog' })).toMatchObject([{ name: expect.stringContaining('dog'), photos: 1 }]);
});

test('the command line lists themes, one theme by its name in any case, and duplicates', async () => {
  const { home, at } = await indexed({ 'dog.jpg': 'dog', 'dog copy.jpg': 'dog', 'guitar.jpg': 'guitar' });
  const [{ name }] = (await hashlight(home, ['themes', '--json'])).rows;
  const dogs = [at('dog copy.jpg'), at('dog.jpg')];
  const { rows } = await hashlight(home, ['themes', name.toUpperCase(), '--json']);
  expect(rows.map(({ path }) => path).sort()).toEqual(dogs);
  expect(await hashlight(home, ['themes', 'giraffes'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('No theme'),
  });
  expect((await hashlight(home, ['duplicates', '--json'])).rows).toMatchObject([
    { kind: 'exact', paths: dogs.toReversed() },
  ]);
});
