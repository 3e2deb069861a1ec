import { type ChildProcess, spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

// This module runs under the user's own Node, which may be 20, and under Electron.

/** Runs the command line of the package at `root` on the Node that it ships with. It ends when this process does. */
export function spawnHashlight(root: string, args: string[], output: 'inherit' | 'pipe'): ChildProcess {
  const nodePackage = dirname(createRequire(join(root, 'package.json')).resolve('node/package.json'));
  const node = join(nodePackage, 'bin', process.platform === 'win32' ? 'node.exe' : 'node');
  // The model may have to come through a proxy. What is said to the engine must never go through one.
  const direct = ['127.0.0.1', process.env.no_proxy ?? process.env.NO_PROXY].filter(Boolean).join();
  return spawn(node, [join(root, 'dist', 'cli', 'main.js'), ...args], {
    stdio: [output, output, output, 'ipc'],
    env: { NODE_USE_ENV_PROXY: '1', ...process.env, NO_PROXY: direct, no_proxy: direct },
    windowsHide: output === 'pipe',
  });
}
