// What a whole program costs, with all its children. Memory and bytes are known on Linux only.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { scratch } from './harness.ts';
import { megabytesOf } from './memory.ts';

export type Command = [program: string, ...args: string[]];

const SAMPLE_MS = 400;

/** Sampling the memory slows the program a little, so it is done only if asked for. */
export async function timeAndMemoryOf([program, ...args]: Command, cwd: string, sampled: boolean) {
  const start = performance.now();
  const child = spawn(program, args, { cwd, stdio: ['ignore', 'pipe', 'pipe'] });
  let megabytes = 0;
  const sample = () => (megabytes = Math.max(megabytes, megabytesOf(child.pid!)));
  using _sampler = sampled ? setInterval(sample, SAMPLE_MS) : undefined;
  const [output, complaints] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  if (child.exitCode !== 0) throw new Error(`${program} failed: ${complaints}`);
  return { seconds: (performance.now() - start) / 1000, megabytes, output };
}

/** What its calls to read take from these files. NaN without strace. */
export function bytesReadBy(command: Command, cwd: string, files: string[]): number {
  const log = scratch('strace.log');
  const options = ['-f', '--seccomp-bpf', '-s0', '-e', 'trace=read,pread64,readv,preadv', '-o', log];
  const paths = files.flatMap((file) => ['-P', file]);
  if (spawnSync('strace', [...options, ...paths, ...command], { cwd, stdio: 'ignore' }).status !== 0) return NaN;
  const counts = readFileSync(log, 'utf8').match(/(?<== )\d+$/gm) ?? [];
  return counts.map(Number).reduce((a, b) => a + b, 0);
}
