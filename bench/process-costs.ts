// What a whole program costs, with all its children. Memory and bytes are known on Linux only.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { scratch } from './harness.ts';

export type Command = [program: string, ...args: string[]];

const SAMPLE_MS = 200;

/** Resident memory, in which pages that processes share count once for each. */
function bytesHeldBy(pid: string): number {
  try {
    const kilobytes = /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0;
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g) ?? [],
    );
    return children.reduce((sum, child) => sum + bytesHeldBy(child), 1024 * Number(kilobytes));
  } catch {
    return 0; // It has just ended.
  }
}

export async function timeAndMemoryOf([program, ...args]: Command, cwd: string) {
  const start = performance.now();
  const child = spawn(program, args, { cwd, stdio: ['ignore', 'pipe', 'pipe'] });
  let peakBytes = 0;
  using _sampler = setInterval(() => (peakBytes = Math.max(peakBytes, bytesHeldBy(String(child.pid)))), SAMPLE_MS);
  const [output, complaints] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  if (child.exitCode !== 0) throw new Error(`${program} failed: ${complaints}`);
  return { seconds: (performance.now() - start) / 1000, peakBytes, output };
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
