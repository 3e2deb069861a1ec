import proto from 'onnx-proto';

const { AttributeProto, ModelProto, TensorProto } = proto.onnx;
export const { DataType } = TensorProto;

/** The name of a tensor in a graph. */
export type Value = string;
export type Constant = Float32Array | Float16Array | Int8Array | Uint8Array | BigInt64Array;
type Attributes = Record<string, number | number[] | { float: number }>;

/** A constant whose bytes are in a file beside the graph. */
export interface StoredConstant {
  dims: number[];
  dataType: proto.onnx.TensorProto.DataType;
  place: { location: string; offset: number; length: number };
}

export function typeOf(data: Constant) {
  if (data instanceof Float32Array) return DataType.FLOAT;
  if (data instanceof Float16Array) return DataType.FLOAT16;
  if (data instanceof Int8Array) return DataType.INT8;
  return data instanceof Uint8Array ? DataType.UINT8 : DataType.INT64;
}

function attribute([name, value]: [string, Attributes[string]]): proto.onnx.IAttributeProto {
  const { INT, INTS, FLOAT } = AttributeProto.AttributeType;
  if (typeof value === 'number') return { name, type: INT, i: value };
  return Array.isArray(value) ? { name, type: INTS, ints: value } : { name, type: FLOAT, f: value.float };
}

/** Builds an ONNX model with one input and one output, an operator at a time. */
export class OnnxGraph {
  readonly input: Value = 'input';
  readonly #inputType: proto.onnx.ITypeProto;
  readonly #nodes: proto.onnx.INodeProto[] = [];
  readonly #constants: proto.onnx.ITensorProto[] = [];

  /** A size that is given by name may differ from run to run. */
  constructor(elemType: proto.onnx.TensorProto.DataType, shape: (number | string)[]) {
    const dim = shape.map((size) => (typeof size === 'number' ? { dimValue: size } : { dimParam: size }));
    this.#inputType = { tensorType: { elemType, shape: { dim } } };
  }

  constant(data: Constant, dims = [data.length]): Value {
    const rawData = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    return this.#add({ dims, dataType: typeOf(data), rawData });
  }

  stored({ dims, dataType, place }: StoredConstant): Value {
    const externalData = Object.entries(place).map(([key, value]) => ({ key, value: String(value) }));
    return this.#add({ dims, dataType, externalData, dataLocation: TensorProto.DataLocation.EXTERNAL });
  }

  #add(tensor: proto.onnx.ITensorProto): Value {
    const name = `constant${this.#constants.length}`;
    this.#constants.push({ name, ...tensor });
    return name;
  }

  integers(...values: number[]): Value {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  toFloat(x: Value): Value {
    return this.op('Cast', [x], { to: DataType.FLOAT });
  }

  /** Adds an operator. ONNX Runtime's own are named with their domain, as in `com.microsoft:FastGelu`. */
  op(operator: string, inputs: Value[], attributes: Attributes = {}): Value {
    return this.opWithOutputs(1, operator, inputs, attributes)[0]!;
  }

  opWithOutputs(count: number, operator: string, input: Value[], attributes: Attributes = {}): Value[] {
    const [opType, domain] = operator.split(':').reverse();
    const output = Array.from({ length: count }, (_, index) => `value${this.#nodes.length}.${index}`);
    this.#nodes.push({ opType, domain, input, output, attribute: Object.entries(attributes).map(attribute) });
    return output;
  }

  /** The model's bytes, with `result`, a float32 tensor, as its `output`. */
  encode(result: Value): Uint8Array {
    return ModelProto.encode({
      irVersion: 8,
      opsetImport: [{ version: 17 }, { domain: 'com.microsoft', version: 1 }],
      graph: {
        name: 'tower',
        node: [...this.#nodes, { opType: 'Identity', input: [result], output: ['output'] }],
        initializer: this.#constants,
        input: [{ name: this.input, type: this.#inputType }],
        output: [{ name: 'output', type: { tensorType: { elemType: DataType.FLOAT } } }],
      },
    }).finish();
  }
}
