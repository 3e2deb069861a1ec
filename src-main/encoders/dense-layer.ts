import type { OnnxGraph, Value } from './onnx-graph.ts';

/** A linear layer as PyTorch stores it: `weight` is [outputs, inputs]. */
export interface Dense {
  weight: Float32Array;
  bias: Float32Array;
}

const sizeOf = ({ weight, bias }: Dense) => ({ inputs: weight.length / bias.length, outputs: bias.length });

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

function int8Product(graph: OnnxGraph, x: Value, layer: Dense, bias: Value[]): Value {
  const { inputs, outputs } = sizeOf(layer);
  const { values, scales } = quantiseWeights(layer);
  const weights = [graph.constant(values, [inputs, outputs]), graph.constant(scales), ''];
  return graph.op('com.microsoft:DynamicQuantizeMatMul', [x, ...weights, ...bias]);
}

/** Int8, with one scale for all the activations: the fastest. */
export function perTensorDense(graph: OnnxGraph, x: Value, layer: Dense): Value {
  return int8Product(graph, x, layer, [graph.constant(layer.bias)]);
}

/** Int8, with each token's activations brought to one range first, so that a few huge tokens do not flatten the rest. */
export function perTokenDense(graph: OnnxGraph, x: Value, layer: Dense): Value {
  const highest = graph.op('ReduceMax', [x], { axes: [-1] });
  const lowest = graph.op('ReduceMin', [x], { axes: [-1] });
  const scale = graph.op('Max', [highest, graph.op('Neg', [lowest]), graph.constant(Float32Array.of(1e-6))]);
  const product = int8Product(graph, graph.op('Mul', [x, graph.op('Reciprocal', [scale])]), layer, []);
  return graph.op('Add', [graph.op('Mul', [product, scale]), graph.constant(layer.bias)]);
}

export function floatDense(graph: OnnxGraph, x: Value, layer: Dense): Value {
  const { inputs, outputs } = sizeOf(layer);
  const weight = graph.op('Transpose', [graph.constant(layer.weight, [outputs, inputs])]);
  return graph.op('Add', [graph.op('MatMul', [x, weight]), graph.constant(layer.bias)]);
}
