import { stackRows } from '../system/matrix.ts';
import type { Dense } from './dense-layer.ts';
import type { OnnxGraph, Value } from './onnx-graph.ts';
import type { Safetensors } from './safetensors.ts';

export interface TransformerConfig {
  hidden_size: number;
  num_attention_heads: number;
  layer_norm_eps: number;
}

/** What SigLIP and BERT have in common. Activations are [1, tokens, width]. */
export function transformerLayers(graph: OnnxGraph, checkpoint: Safetensors, config: TransformerConfig) {
  const dense = (name: string, [weight, bias] = ['weight', 'bias']): Dense => ({
    weight: checkpoint.tensor(`${name}.${weight}`),
    bias: checkpoint.tensor(`${name}.${bias}`),
  });

  /** Several layers of one input, as one. */
  const fused = (names: string[]): Dense => {
    const parts = names.map((name) => dense(name));
    const join = (key: keyof Dense) => stackRows(parts.map((part) => part[key])).data;
    return { weight: join('weight'), bias: join('bias') };
  };

  const normalise = (x: Value, { weight, bias }: Dense) => {
    const epsilon = { float: config.layer_norm_eps };
    return graph.op('LayerNormalization', [x, graph.constant(weight), graph.constant(bias)], { epsilon });
  };

  const attend = (queryKeyValue: Value[]) =>
    graph.op('com.microsoft:MultiHeadAttention', queryKeyValue, { num_heads: config.num_attention_heads });

  /** `projected` holds the queries, keys and values side by side. */
  const selfAttend = (projected: Value) => attend(graph.opWithOutputs(3, 'Split', [projected], { axis: -1 }));

  /** The rows of an embedding table that the input's ids name. */
  const embedTokens = (name: string) => {
    const [table, width] = [new Float16Array(checkpoint.tensor(name)), config.hidden_size];
    const rows = graph.op('Gather', [graph.constant(table, [table.length / width, width]), graph.input]);
    return graph.toFloat(rows);
  };

  return { dense, fused, normalise, attend, selfAttend, embedTokens };
}
