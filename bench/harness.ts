import { execFileSync, type ExecFileSyncOptions } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { packageFile } from '../src-main/system/package-file.ts';

/** Data sets and peers, which are other people's and so are not in the repository. */
export const shared = (...parts: string[]): string =>
  resolve(process.env.BENCH_SHARED ?? packageFile('..', 'shared'), ...parts);

/** Kept between runs, so that what is slow to make is made once. */
export const scratch = (...parts: string[]): string =>
  resolve(process.env.BENCH_SCRATCH ?? join(tmpdir(), 'hashlight-bench'), ...parts);

export function run(program: string, args: string[], options: ExecFileSyncOptions = {}): string {
  return execFileSync(program, args, { maxBuffer: 2 ** 30, stdio: 'pipe', ...options }).toString();
}

/** Runs the command line as a user does, and gives its JSON rows. */
export function hashlight<Row>(library: string, args: string[], input = ''): Row[] {
  const output = run(packageFile('bin', 'hashlight.js'), ['--library', library, '--json', ...args], { input });
  return output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Row);
}

export function secondsOf(work: () => unknown): number {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
}

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]!;

/** Does the work on each item in turn. */
export async function millisecondsOf<Item>(items: Item[], work: (item: Item) => unknown): Promise<number[]> {
  const times: number[] = [];
  for (const item of items) {
    const start = performance.now();
    await work(item);
    times.push(performance.now() - start);
  }
  return times;
}

export function spread(milliseconds: number[]) {
  const p99 = milliseconds.toSorted((a, b) => a - b)[Math.ceil(0.99 * milliseconds.length) - 1]!;
  return { 'median, ms': Number(median(milliseconds).toFixed(2)), '99th percentile': Number(p99.toFixed(1)) };
}

/** VNNI decides how fast int8 runs, so it is named. */
export function describeMachine(): string {
  const vnni = process.platform === 'linux' && /vnni/.test(readFileSync('/proc/cpuinfo', 'utf8'));
  return `${availableParallelism()} cores of ${cpus()[0]?.model}, ${vnni ? 'with' : 'no'} VNNI`;
}

export const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;

/** Runs the parts that the command line names, or else all. */
export async function runParts(parts: Record<string, () => unknown>): Promise<void> {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) {
    if (!parts[name]) throw new Error(`The parts are ${Object.keys(parts).join(', ')}.`);
    await parts[name]();
  }
}
