import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { indices } from '../../src-main/system/matrix.ts';
import { Random } from '../../src-main/system/random.ts';
import { hashlight, start } from '../support/command.ts';
import { draw, temporaryFolder, write } from '../support/files.ts';

test('indexing that is killed again and again ends as one clean run does', { timeout: 900_000 }, async () => {
  const folder = temporaryFolder();
  for (const index of indices(150)) {
    write(join(folder, `${index}.jpg`), await draw(['dog', 'pizza', 'tree'][index % 3], { width: 200 + index }));
    write(join(folder, `${index}.txt`), `Photo number ${index}`);
  }
  const contents = async (library) => {
    const [{ photos, captions, skipped, hashing }] = (await hashlight(library, ['index', folder, '--json'])).rows;
    const [{ results }] = (await hashlight(library, ['search', 'dog', '--top', '999', '--json'])).rows;
    const [described] = (await hashlight(library, ['describe', join(folder, '0.jpg'), '--top', '999', '--json'])).rows;
    const scores = (rows) => Object.fromEntries(rows.map(({ path, score }) => [path, score]));
    return { photos, captions, skipped, hashing, found: scores(results), described: scores(described.captions) };
  };

  const [library, random] = [temporaryFolder(), new Random(1)];
  for (let kill = 0; kill < 15; kill++) {
    const child = start(library, ['index', folder]);
    const closed = once(child, 'close');
    await Promise.race([closed, setTimeout(200 + 5_000 * random.uniform())]);
    child.kill('SIGKILL');
    await closed;
  }
  const clean = await contents(temporaryFolder());
  expect(clean).toMatchObject({ photos: 150, captions: 150 });
  expect(await contents(library)).toEqual(clean);
});
