import { readFileSync } from 'node:fs';
import { packageFile } from './package-file.ts';

const compiled = new Map<string, WebAssembly.Module>();

/** Starts one of the programs in kernels/, with a memory of its own. `Exports` says what it exports. */
export function startKernel<Exports>(name: string): Exports & { memory: WebAssembly.Memory } {
  if (!compiled.has(name))
    compiled.set(name, new WebAssembly.Module(readFileSync(packageFile('dist', 'kernels', `${name}.wasm`))));
  return new WebAssembly.Instance(compiled.get(name)!).exports as Exports & { memory: WebAssembly.Memory };
}

const PAGE = 65_536;

/** All of a kernel's memory, grown to at least this many bytes. Growing empties every earlier view of it. */
export function bytesOf(memory: WebAssembly.Memory, least: number): Uint8Array {
  const lacking = least - memory.buffer.byteLength;
  if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE));
  return new Uint8Array(memory.buffer);
}
