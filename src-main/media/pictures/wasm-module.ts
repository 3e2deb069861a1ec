import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const compiled = new Map<string, object>();

/**
 * Options that start an Emscripten module from a package's own file, with no request and no printing. The code is compiled
 * once, but each picture gets an instance of its own: an instance's memory never shrinks, and a bad file can corrupt it.
 */
export function wasmOptions(file: string, onComplaint: (line: string) => void = () => {}) {
  const module =
    compiled.get(file) ?? new WebAssembly.Module(readFileSync(createRequire(import.meta.url).resolve(file)));
  compiled.set(file, module);
  return {
    print: () => {},
    printErr: onComplaint,
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: object, module: object) => void) {
      const instance = new WebAssembly.Instance(module, imports);
      receive(instance, module);
      return instance.exports;
    },
  };
}
