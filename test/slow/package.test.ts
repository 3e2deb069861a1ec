import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import encodeJxl, { init } from '@jsquash/jxl/encode.js';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { modelFolderIn } from '../../src-main/encoders/model-folder.ts';
import { CHECKPOINT_FILE, GRAPH_FILES } from '../../src-main/encoders/models.ts';
import { packageFile } from '../../src-main/system/package-file.ts';
import { ask, canSeal, electronRuntime, indexed, newDesktop, openSealedApp } from '../support/electron.ts';
import { draw, folderOf, temporaryFolder, write } from '../support/files.ts';
import { heicFile } from '../support/heic-files.ts';
import { eventually, searchFor } from '../support/page.ts';
import { sensorDng } from '../support/raw-files.ts';

const SLOW = { timeout: 1_200_000 };
const BUILDER = packageFile('node_modules', 'electron-builder', 'cli.js');

async function jxlFile(picture) {
  await init(new WebAssembly.Module(readFileSync(packageFile('node_modules/@jsquash/jxl/codec/enc/jxl_enc.wasm'))));
  const { data, info } = await sharp(picture).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return Buffer.from(await encodeJxl({ data, ...info }, { effort: 1 }));
}

/** Builds the `dir` target, and moves it to a folder with an awkward name. */
function build(skip, ...command) {
  const [runtime, output] = [electronRuntime(skip), temporaryFolder()];
  skip(!canSeal(), 'Taking the network away needs `unshare`, `ip` and root');
  const options = ['--linux', 'dir', `-c.electronDist=${runtime}`, `-c.directories.output=${output}`];
  execFileSync(process.execPath, [...command, ...options], { cwd: packageFile() });
  const moved = join(temporaryFolder(), 'My Äpps #1');
  renameSync(join(output, 'linux-unpacked'), moved);
  return moved;
}

test('the package indexes, watches and searches by itself, with only its own native files', SLOW, async ({ skip }) => {
  const app = build(skip, BUILDER);
  const native = readdirSync(join(app, 'resources'), { recursive: true }).filter((path) =>
    /\.(node|dll|dylib)$/.test(path),
  );
  expect(native.length).toBeGreaterThan(0);
  expect(native.filter((path) => !new RegExp(`linux.${process.arch}`).test(path))).toEqual([]);

  const folder = await folderOf({ '1.jpg': 'dog' });
  const GPS = { GPSLatitudeRef: 'N', GPSLatitude: '48/1 51/1 0/1', GPSLongitudeRef: 'E', GPSLongitude: '2/1 21/1 0/1' };
  await sharp(await draw('pizza'))
    .withExif({ IFD3: GPS })
    .toFile(join(folder, '2.jpg'));
  // One for each of the WebAssembly decoders.
  write(join(folder, 'tree.heic'), await heicFile(await draw('tree', { width: 128, height: 96 }), { tile: [64, 64] }));
  write(join(folder, 'rocket.dng'), await sensorDng(await draw('rocket')));
  write(join(folder, 'bicycle.jxl'), await jxlFile(await draw('bicycle')));
  const { page } = await openSealedApp(join(app, 'hashlight'), [folder], await newDesktop());
  await indexed(page, 5);
  await searchFor(page, 'a pizza', '2.jpg');
  const [{ id }] = await ask(page, 'photos/at', { paths: [join(folder, '2.jpg')] });
  expect((await ask(page, `photos/${id}`)).place).toContain('France');

  write(join(folder, 'new', '3.jpg'), await draw('guitar'));
  await indexed(page, 6);
  await searchFor(page, 'a guitar', '3.jpg');
  await ask(page, 'jobs/train', { bits: 16 });
  await eventually(() => ask(page, 'status')).toMatchObject({ job: { kind: 'train', state: 'done' } });
});

test('the demo shows its own photos and no others, wherever it is put, with no inference', SLOW, async ({ skip }) => {
  const photos = await folderOf({
    '1.jpg': 'dog',
    'food/2.jpg': 'pizza',
    'food/2.txt': 'Friday lunch',
    '.secret': 'x',
  });
  const app = build(skip, packageFile('scripts', 'package-demo.ts'), photos);
  rmSync(photos, { recursive: true });
  const demo = join(app, 'resources', 'demo');
  const model = modelFolderIn(join(demo, 'models'));
  expect([join(model, CHECKPOINT_FILE), join(demo, 'photos', '.secret')].filter(existsSync)).toEqual([]);
  // No photo could be embedded now.
  rmSync(join(model, GRAPH_FILES.image));
  writeFileSync(join(model, GRAPH_FILES.image), 'not a model');

  const [HASHLIGHT_LIBRARY, copy] = [temporaryFolder(), join(temporaryFolder(), 'stick')];
  const desktop = await newDesktop({ HASHLIGHT_LIBRARY, HASHLIGHT_MODELS: undefined });
  cpSync(app, copy, { recursive: true });
  for (const place of [app, copy]) {
    const { page, quit } = await openSealedApp(join(place, 'hashlight-demo'), [], desktop);
    await indexed(page, 2);
    await searchFor(page, 'a dog', '1.jpg');
    expect(await ask(page, 'status')).toMatchObject({ captions: 1, folders: [expect.stringContaining(desktop.HOME)] });
    expect((await ask(page, 'problems')).skipped).toEqual([]);
    await quit();
  }
  expect([readdirSync(HASHLIGHT_LIBRARY), existsSync(join(desktop.HOME, '.config', 'Hashlight'))]).toEqual([[], false]);
});

test('a package for another system is refused', ({ skip }) => {
  const options = [`-c.electronDist=${electronRuntime(skip)}`, `-c.directories.output=${temporaryFolder()}`];
  const { status, stdout } = spawnSync(process.execPath, [BUILDER, '--win', 'dir', ...options], { cwd: packageFile() });
  expect([status, String(stdout)]).toEqual([1, expect.stringContaining('must be built on win32')]);
});
