import type { OnnxGraph, StoredConstant, Value } from './onnx-graph.ts';
import type { WeightFile } from './weight-file.ts';

/** A linear layer as PyTorch stores it: `weight` is [outputs, inputs]. */
export interface Dense {
  weight: Float32Array;
  bias: Float32Array;
}

export const sizeOf = ({ weight, bias }: Dense) => ({ inputs: weight.length / bias.length, outputs: bias.length });

/**
 * Rounds weights to int8, as [inputs, outputs], with one scale an output.
 *
 * Processors with AVX2 but no VNNI add the products of each two neighbouring inputs (up to 255 each) in 16 bits, and
 * saturate. The scale keeps every such pair of weights within 128, so that no sum can, on any processor. That costs
 * less than half a bit, where halving the range costs a whole one.
 */
export function quantiseWeights(layer: Dense): { values: Int8Array; scales: Float32Array } {
  const { inputs, outputs } = sizeOf(layer);
  const values = new Int8Array(inputs * outputs);
  const scales = new Float32Array(outputs);
  for (let output = 0; output < outputs; output++) {
    const row = layer.weight.subarray(output * inputs, (output + 1) * inputs);
    let largest = 0;
    for (let i = 0; i < inputs; i += 2) {
      const a = row[i]!;
      const b = row[i + 1] ?? 0;
      largest = Math.max(largest, Math.abs(a), Math.abs(b), Math.abs(a + b));
    }
    const scale = (scales[output] = largest / 127 || 1);
    for (let i = 0; i < inputs; i++) values[i * outputs + output] = Math.round(row[i]! / scale);
  }
  return { values, scales };
}

export type Int8Dense = Record<'values' | 'scales' | 'bias', StoredConstant>;

export function storeInt8(file: WeightFile, layer: Dense): Int8Dense {
  const { inputs, outputs } = sizeOf(layer);
  const { values, scales } = quantiseWeights(layer);
  return {
    values: file.store(values, [inputs, outputs]),
    scales: file.store(scales, [outputs]),
    bias: file.store(layer.bias, [outputs]),
  };
}

function int8Product(graph: OnnxGraph, x: Value, { values, scales }: Int8Dense, bias: Value[]): Value {
  const weights = [graph.stored(values), graph.stored(scales), ''];
  return graph.op('com.microsoft:DynamicQuantizeMatMul', [x, ...weights, ...bias]);
}

const rescaled = (graph: OnnxGraph, product: Value, scale: Value, { bias }: Int8Dense) =>
  graph.op('Add', [graph.op('Mul', [product, scale]), graph.stored(bias)]);

/** Int8, with one scale for all the activations: the fastest. */
export function perTensorDense(graph: OnnxGraph, x: Value, layer: Int8Dense): Value {
  return int8Product(graph, x, layer, [graph.stored(layer.bias)]);
}

/** Int8, with each token's activations brought to one range first, so that a few huge tokens do not flatten the rest. */
export function perTokenDense(graph: OnnxGraph, x: Value, layer: Int8Dense): Value {
  const highest = graph.op('ReduceMax', [x], { axes: [-1] });
  const lowest = graph.op('ReduceMin', [x], { axes: [-1] });
  const scale = graph.op('Max', [highest, graph.op('Neg', [lowest]), graph.constant(Float32Array.of(1e-6))]);
  const product = int8Product(graph, graph.op('Mul', [x, graph.op('Reciprocal', [scale])]), layer, []);
  return rescaled(graph, product, scale, layer);
}

/** A GELU gives nothing below -0.17, so a few of the 255 steps are enough for what is below zero. */
const GELU = { least: -0.17, stepsBelowZero: 16 };

/** As `perTokenDense`, in fewer passes, for the output of a GELU. */
export function perTokenGeluDense(graph: OnnxGraph, x: Value, layer: Int8Dense, tokens: number): Value {
  const { least, stepsBelowZero: zero } = GELU;
  const scalar = (value: number) => graph.constant(Float32Array.of(value), []);
  const fitting = graph.op('Mul', [graph.op('ReduceMax', [x], { axes: [-1] }), scalar(1 / (255 - zero))]);
  const step = graph.op('Clip', [fitting, scalar(-least / zero)]);
  const steps = graph.op('Reshape', [step, graph.integers(tokens)]);
  const bytes = graph.op('QuantizeLinear', [x, steps, graph.constant(new Uint8Array(tokens).fill(zero))], { axis: 1 });
  const scales = [scalar(1), graph.stored(layer.scales), graph.constant(Uint8Array.of(zero), [])];
  const product = graph.op('com.microsoft:MatMulIntegerToFloat', [bytes, graph.stored(layer.values), ...scales]);
  return rescaled(graph, product, step, layer);
}

/** Float32 from int8 weights, for a GPU. The runtime widens them once, as it loads the graph. */
export function widenedDense(graph: OnnxGraph, x: Value, { values, scales, bias }: Int8Dense): Value {
  const weight = graph.op('Mul', [graph.toFloat(graph.stored(values)), graph.stored(scales)]);
  return graph.op('Add', [graph.op('MatMul', [x, weight]), graph.stored(bias)]);
}

type FloatDense = Record<keyof Dense, StoredConstant>;

export function storeFloat(file: WeightFile, layer: Dense): FloatDense {
  const { inputs, outputs } = sizeOf(layer);
  const transposed = layer.weight.map((_, at) => layer.weight[(at % outputs) * inputs + Math.floor(at / outputs)]!);
  return { weight: file.store(transposed, [inputs, outputs]), bias: file.store(layer.bias, [outputs]) };
}

export function floatDense(graph: OnnxGraph, x: Value, { weight, bias }: FloatDense): Value {
  return graph.op('Add', [graph.op('MatMul', [x, graph.stored(weight)]), graph.stored(bias)]);
}
