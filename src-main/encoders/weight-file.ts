import { type Constant, type StoredConstant, typeOf } from './onnx-graph.ts';

/** Wide enough for any vector instruction. */
const ALIGNMENT = 64;

/** Constants in a file beside the graphs. Graphs can share it, and the runtime maps it in place of parsing it. */
export class WeightFile {
  readonly name: string;
  readonly chunks: Uint8Array[] = [];
  #length = 0;

  constructor(name: string) {
    this.name = name;
  }

  store(data: Constant, dims: number[]): StoredConstant {
    const place = { location: this.name, offset: this.#length, length: data.byteLength };
    const padding = new Uint8Array(-data.byteLength & (ALIGNMENT - 1));
    this.chunks.push(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), padding);
    this.#length += data.byteLength + padding.length;
    return { dims, dataType: typeOf(data), place };
  }
}
