import { type ChildProcess, spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

// This module runs under the user's own Node, which may be 20, and under Electron.

/** Runs the command line of the package at `root` on the Node that it ships with. It ends when this process does. */
export function spawnHashlight(root: string, args: string[], output: 'inherit' | 'pipe'): ChildProcess {
  const nodePackage = dirname(createRequire(join(root, 'package.json')).resolve('node/package.json'));
  const node = join(nodePackage, 'bin', process.platform === 'win32' ? 'node.exe' : 'node');
  return spawn(node, [join(root, 'dist', 'cli', 'main.js'), ...args], {
    stdio: [output, output, output, 'ipc'],
    windowsHide: output === 'pipe',
  });
}
