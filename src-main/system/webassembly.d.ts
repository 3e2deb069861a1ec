// TypeScript declares WebAssembly only along with the DOM.
declare namespace WebAssembly {
  type Imports = Record<string, object>;
  class Module {
    constructor(code: Uint8Array);
  }
  class Instance {
    constructor(module: Module, imports?: Imports);
    readonly exports: object;
  }
  interface Memory {
    readonly buffer: ArrayBuffer;
    grow(pages: number): number;
  }
}
