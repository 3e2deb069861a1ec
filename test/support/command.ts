import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { packageFile } from '../../src-main/system/package-file.ts';

export const start = (library, args, env = {}) =>
  spawn(process.execPath, [packageFile('bin', 'hashlight.js'), '--library', library, ...args], {
    env: { ...process.env, ...env },
  });

/** Runs the built command line to its end. `rows` is its output as JSON Lines. */
export async function hashlight(library, args, { input = '', env = {} } = {}) {
  const child = start(library, args, env);
  child.stdin.end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  const lines = args.includes('--json') ? stdout.split('\n').filter(Boolean) : [];
  return { stdout, stderr, code, rows: lines.map((line) => JSON.parse(line)) };
}

export async function serve(library) {
  const child = start(library, ['serve', '--json']);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const nextUrl = async () => JSON.parse((await lines.next()).value).url;
  const closed = once(child, 'close');
  const kill = async () => void (child.kill('SIGKILL'), await closed);
  return { url: await nextUrl(), nextUrl, kill, [Symbol.asyncDispose]: kill };
}
