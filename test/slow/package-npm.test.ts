import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { answers } from '../../src-main/server/connection.ts';
import { packageFile } from '../../src-main/system/package-file.ts';
import { folderOf, temporaryFolder } from '../support/files.ts';
import { eventually } from '../support/page.ts';

const SLOW = { timeout: 1_200_000 };

/** The user's own Node and npm: nothing of the checkout's, and none of its settings. */
const usersEnv = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|ONNXRUNTIME|NODE_ENV)/.test(name))),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes('node_modules'))
    .join(delimiter),
};

/** These optional packages' scripts would download a gigabyte, from outside the registry. */
const allowScripts = { '@tensorflow/tfjs-node-gpu': false, 'onnxruntime-node@1.19.2': false };

async function installAndUse(source) {
  const project = await folderOf({ 'package.json': JSON.stringify({ private: true, allowScripts }) });
  const options = { cwd: project, env: { ...usersEnv, HASHLIGHT_LIBRARY: temporaryFolder() }, encoding: 'utf8' };
  execFileSync('npm', ['install', '--loglevel=error', source], options);
  const bin = join(project, 'node_modules', '.bin', 'hashlight');
  const run = (...args) => JSON.parse(execFileSync(bin, ['--json', ...args], options));

  const folder = await folderOf({ '1.jpg': 'dog', '2.jpg': 'pizza' });
  expect(run('index', folder)).toMatchObject({ photos: 2, skipped: [] });
  expect(run('search', 'a pizza').results[0].path).toBe(join(folder, '2.jpg'));

  const server = spawn(bin, ['serve', '--json'], options);
  onTestFinished(() => void server.kill());
  const { url } = JSON.parse(await once(server.stdout, 'data'));
  const [, script] = /<script[^>]+src="([^"]+)"/.exec(await (await fetch(url)).text());
  expect((await fetch(new URL(script, url))).headers.get('content-type')).toContain('javascript');
  server.kill();
  await eventually(() => answers(url)).toBe(false);
}

test('the tarball of `npm pack` installs, indexes, searches and serves', SLOW, async () => {
  const folder = temporaryFolder();
  execFileSync('npm', ['pack', '--loglevel=error', '--pack-destination', folder], {
    cwd: packageFile(),
    env: usersEnv,
  });
  await installAndUse(join(folder, readdirSync(folder)[0]));
});

test('the last commit installs from a git URL, indexes, searches and serves', SLOW, async ({ skip }) => {
  skip(!existsSync(packageFile('.git')), 'This is not a git checkout');
  await installAndUse(`git+${pathToFileURL(packageFile())}`);
});
