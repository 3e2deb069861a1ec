import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import sharp from 'sharp';
import { afterAll } from 'vitest';
import { packageFile } from '../../src-main/system/package-file.ts';

const root = realpathSync(mkdtempSync(join(tmpdir(), 'hashlight-test-')));
afterAll(() => rmSync(root, { recursive: true, force: true }));

export const temporaryFolder = () => mkdtempSync(join(root, 'folder-'));

export function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** Other people's test data and tools, which may lie beside the checkout. */
export const shared = (...parts) => packageFile('..', 'shared', ...parts);

export const findProgram = (...names) =>
  process.env.PATH.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path));

const EMOJI = { dog: '1f415', pizza: '1f355', bicycle: '1f6b2', tree: '1f333', rocket: '1f680', guitar: '1f3b8' };

/** A JPEG of a Twemoji drawing (CC BY 4.0). */
export function draw(subject, { width = 320, height = 240 } = {}) {
  const svg = readFileSync(createRequire(import.meta.url).resolve(`@twemoji/svg/${EMOJI[subject]}.svg`));
  return sharp(svg, { density: 600 })
    .resize(width, height, { fit: 'contain', background: '#fff' })
    .flatten({ background: '#fff' })
    .jpeg()
    .toBuffer();
}

/** A new folder of files, by relative path. A picture's content is the name of what to draw. */
export async function folderOf(files) {
  const folder = temporaryFolder();
  for (const [name, content] of Object.entries(files)) {
    write(join(folder, name), content in EMOJI ? await draw(content) : content);
  }
  return folder;
}
