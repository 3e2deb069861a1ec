import { type ChildProcess, spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { compileCacheFolder } from './default-folders.ts';

// This module runs under the user's own Node, which may be 20, and under Electron.

/** With V8's small first heap, the pixels that pass through set off a full collection twice a second. */
export const ROOMY_HEAP = '--initial-old-space-size=128';

/**
 * Each search leaves a few large buffers behind. With these, V8 frees them soon and glibc gives them back to the system,
 * which saves a large library's engine over 100 MB.
 */
const SMALL_NURSERY = '--max-semi-space-size=4';
export const LEAN_MALLOC = { MALLOC_ARENA_MAX: '2', MALLOC_MMAP_THRESHOLD_: String(2 ** 18) };

interface Options {
  /** Its output is read by this process, and it leads a process group of its own, where the system has those. */
  supervised?: boolean;
  env?: NodeJS.ProcessEnv;
}

/** Runs the command line of the package at `root` on the Node that it ships with. It ends when this process does. */
export function spawnHashlight(root: string, args: string[], { supervised = false, env }: Options = {}): ChildProcess {
  const isWindows = process.platform === 'win32';
  const nodePackage = dirname(createRequire(join(root, 'package.json')).resolve('node/package.json'));
  const node = join(nodePackage, 'bin', isWindows ? 'node.exe' : 'node');
  // The model may have to come through a proxy. What is said to the engine must never go through one.
  const direct = ['127.0.0.1', process.env.no_proxy ?? process.env.NO_PROXY].filter(Boolean).join();
  return spawn(node, [ROOMY_HEAP, SMALL_NURSERY, join(root, 'dist', 'cli', 'main.js'), ...args], {
    stdio: supervised ? ['ignore', 'pipe', 'pipe', 'ipc'] : ['inherit', 'inherit', 'inherit', 'ipc'],
    env: {
      NODE_USE_ENV_PROXY: '1',
      NODE_COMPILE_CACHE: compileCacheFolder(),
      ...LEAN_MALLOC,
      ...process.env,
      ...env,
      NO_PROXY: direct,
      no_proxy: direct,
    },
    detached: supervised && !isWindows,
    windowsHide: supervised,
  });
}

export const cannotSpawn = ({ message }: Error): string =>
  `Hashlight's own Node cannot start (${message}). Install Hashlight again; with npm, allow install scripts.`;

export interface Ending {
  code: number | null;
  signal: NodeJS.Signals | null;
  /** Its last lines of standard error. */
  complaints?: string[];
}

/** Windows has no signals, and gives these as the exit code. */
const [STATUS_ILLEGAL_INSTRUCTION, STATUS_DLL_NOT_FOUND] = [0xc000001d, 0xc0000135];

/** The words of Linux's loader, and of macOS's. */
const LOADER_COMPLAINT =
  /error while loading shared libraries: .+|\S+: cannot open shared object file.*|version `\S+' not found|(Library not loaded|Symbol not found): .+/;

/** Why this computer cannot run the engine, if its ending shows that. Starting it again would not help. */
export function whyItCannotRun({ code, signal, complaints = [] }: Ending): string | undefined {
  // LanceDB is compiled for Haswell. On ARM, the same signal is an ordinary crash.
  if (process.arch === 'x64' && (signal === 'SIGILL' || code === STATUS_ILLEGAL_INSTRUCTION)) {
    return (
      'The processor refused an instruction. Hashlight needs one with AVX2, as most made since 2015 have. ' +
      'In a virtual machine, let the guest use AVX2.'
    );
  }
  const said = complaints.join('\n');
  const missing = code === STATUS_DLL_NOT_FOUND ? 'a DLL' : LOADER_COMPLAINT.exec(said)?.[0];
  if (missing) return `A system library is missing or too old (${missing}). Install it, or update the system.`;
  // LanceDB's own words blame npm, whatever the cause.
  if (said.includes('Cannot find native binding')) {
    return (
      'LanceDB, the store of embeddings, cannot be loaded. A system library may be missing: on Windows, install the ' +
      'Microsoft Visual C++ Redistributable. Otherwise update the system, or install Hashlight again.'
    );
  }
}
