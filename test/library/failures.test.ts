import { execFileSync } from 'node:child_process';
import { appendFileSync, renameSync, rmSync, symlinkSync, truncateSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { WorkerCrash, WorkerStall } from '../../src-main/system/worker-pool.ts';
import { WatchedEncoder } from '../support/engine.ts';
import { draw, write } from '../support/files.ts';
import { encoder, indexed } from '../support/library.ts';

afterEach(() => vi.restoreAllMocks());

test('files that cannot be read are listed with their reasons, and the rest go on', async () => {
  const { index, at } = await indexed({ 'good.jpg': 'dog', 'empty.jpg': '', 'text.png': 'hello' });
  write(at('cut.jpg'), (await draw('pizza')).subarray(0, 2000));
  truncateSync(write(at('huge.tif'), ''), 5 * 2 ** 30);
  symlinkSync(at('nowhere'), at('dangling.jpg'));
  const { photos, skipped } = await index();
  expect(photos).toBe(1);
  const causes = {
    'cut.jpg': /damaged/,
    'dangling.jpg': /not exist/,
    'empty.jpg': /empty/,
    'huge.tif': /4 GB/,
    'text.png': /not a picture/,
  };
  expect(skipped).toEqual(
    Object.entries(causes).map(([name, cause]) => ({ path: at(name), reason: expect.stringMatching(cause) })),
  );
  expect(await index()).toMatchObject({ skipped, opened: [] });
});

test('a file that is still being copied is indexed once it is whole', async () => {
  const { index, at } = await indexed({});
  const whole = await draw('pizza');
  write(at('a.jpg'), whole.subarray(0, 2000));
  expect(await index()).toMatchObject({ photos: 0 });
  appendFileSync(at('a.jpg'), whole.subarray(2000));
  expect(await index()).toMatchObject({ photos: 1, skipped: [] });
});

test('a file that drops out while it is read is tried again', async () => {
  const { index, at } = await indexed({});
  write(at('in/a.jpg'), await draw('dog'));
  vi.spyOn(encoder, 'examine').mockImplementationOnce(
    (path) => (renameSync(at('in'), at('.away')), encoder.examine(path)),
  );
  expect(await index()).toMatchObject({ photos: 0, skipped: [{ reason: 'It does not exist.' }] });
  renameSync(at('.away'), at('in'));
  expect(await index()).toMatchObject({ photos: 1, skipped: [] });
});

test.for([
  [WorkerCrash, /crashed/],
  [WorkerStall, /never finished/],
])('a decoder that always fails (%o) costs one file, until the user asks again', async ([Failure, reason]) => {
  const { index, at } = await indexed({});
  for (const [name, subject] of [
    ['bad.jpg', 'dog'],
    ['good.jpg', 'tree'],
  ])
    write(at(name), await draw(subject));
  const examine = encoder.examine.bind(encoder);
  const spy = vi
    .spyOn(encoder, 'examine')
    .mockImplementation((path) => (path === at('bad.jpg') ? Promise.reject(new Failure()) : examine(path)));
  expect(await index()).toMatchObject({
    photos: 1,
    skipped: [{ path: at('bad.jpg'), reason: expect.stringMatching(reason) }],
  });
  spy.mockRestore();
  expect(await index()).toMatchObject({ photos: 1, opened: [] });
  expect(await index({ retry: true })).toMatchObject({ photos: 2, skipped: [] });
});

test('a worker that is killed once costs nothing', async () => {
  const { index, at } = await indexed({ 'a.jpg': 'dog' });
  write(at('b.jpg'), await draw('tree'));
  vi.spyOn(encoder, 'embedPixels').mockImplementationOnce((decoded) => {
    execFileSync('pkill', ['-KILL', '-P', String(process.pid), '-f', 'tinypool']);
    return encoder.embedPixels(decoded);
  });
  expect(await index()).toMatchObject({ photos: 2, skipped: [] });
});

test('a read that never returns is blamed on the drive, and tried again', async () => {
  const { index, at } = await indexed({});
  const bytes = await draw('dog');
  write(at('a.jpg'), bytes);
  await using reader = new WatchedEncoder({ patienceMs: 1_500 });
  // Opening a pipe that nobody writes to blocks, as a dead network drive does.
  vi.spyOn(reader, 'examine').mockImplementationOnce(
    (path) => (rmSync(path), execFileSync('mkfifo', [path]), reader.examine(path)),
  );
  expect(await index({ reader })).toMatchObject({
    photos: 0,
    skipped: [{ reason: expect.stringMatching(/not answering/) }],
  });
  rmSync(at('a.jpg'));
  write(at('a.jpg'), bytes);
  expect(await index()).toMatchObject({ photos: 1, skipped: [] });
});

test('online-only files are counted and left unopened, and one that was indexed stays, offline', async () => {
  const { index, at } = await indexed({ 'was-here.jpg': 'dog', 'here.jpg': 'tree' });
  // Like a placeholder, a file that is all hole has a size and takes no room.
  for (const name of ['was-here.jpg', 'cloud.jpg']) truncateSync(write(at(name), ''), 3e6);
  write(at('.old-style.jpg.icloud'), 'stub');
  expect(await index()).toMatchObject({ photos: 2, offline: 1, onlineOnly: 3, opened: [], hasThumbnails: true });
  expect((await index({ download: true })).opened).toContain(at('cloud.jpg'));
});
