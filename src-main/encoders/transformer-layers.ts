// What SigLIP and BERT have in common. Activations are [1, tokens, width].
import { stackRows } from '../system/matrix.ts';
import type { Dense } from './dense-layer.ts';
import type { OnnxGraph, Value } from './onnx-graph.ts';
import type { Safetensors } from './safetensors.ts';
import type { WeightFile } from './weight-file.ts';

interface TransformerConfig {
  num_attention_heads: number;
  layer_norm_eps: number;
}

export const readDense = (checkpoint: Safetensors, name: string, [weight, bias] = ['weight', 'bias']): Dense => ({
  weight: checkpoint.tensor(`${name}.${weight}`),
  bias: checkpoint.tensor(`${name}.${bias}`),
});

/** Several layers of one input, as one. */
export function fuse(parts: Dense[]): Dense {
  const join = (key: keyof Dense) => stackRows(parts.map((part) => part[key])).data;
  return { weight: join('weight'), bias: join('bias') };
}

export function layerNorm(graph: OnnxGraph, x: Value, { weight, bias }: Dense, config: TransformerConfig): Value {
  const epsilon = { float: config.layer_norm_eps };
  return graph.op('LayerNormalization', [x, graph.constant(weight), graph.constant(bias)], { epsilon });
}

/** `projected` holds the queries, keys and values side by side. `bias`, [1, 1, tokens, tokens], is added to the logits. */
export function selfAttend(graph: OnnxGraph, projected: Value, config: TransformerConfig, bias?: Value) {
  const parts = graph.opWithOutputs(3, 'Split', [projected], { axis: -1 });
  const inputs = bias ? [...parts, '', '', bias] : parts;
  const attended = graph.op('com.microsoft:MultiHeadAttention', inputs, { num_heads: config.num_attention_heads });
  return { attended, keys: parts[1]! };
}

/** The rows of a table that the input's ids name. The file is mapped, so the other rows need not come into memory. */
export function embedTokens(graph: OnnxGraph, file: WeightFile, table: Float32Array, width: number): Value {
  const stored = file.store(new Float16Array(table), [table.length / width, width]);
  return graph.toFloat(graph.op('Gather', [graph.stored(stored), graph.input]));
}
