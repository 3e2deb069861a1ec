import { z } from 'zod';
import { type Dense, perTokenDense, storeInt8 } from './dense-layer.ts';
import { readModelJson } from './models.ts';
import { DataType, OnnxGraph, type Value } from './onnx-graph.ts';
import type { Safetensors } from './safetensors.ts';
import { embedTokens, fuse, layerNorm, readDense, selfAttend } from './transformer-layers.ts';
import type { WeightFile } from './weight-file.ts';

const configSchema = z.object({
  hidden_size: z.int(),
  num_hidden_layers: z.int(),
  num_attention_heads: z.int(),
  layer_norm_eps: z.number(),
  hidden_act: z.literal('gelu'),
});

/** Eq. 1-2: from token ids, [1, tokens], to the bottom, middle and top layers' states, [1, tokens, 3 × width]. */
export function buildBert(checkpoint: Safetensors, folder: string, file: WeightFile): Uint8Array {
  const config = configSchema.parse(readModelJson(folder, 'config.json'));
  const { hidden_size: width, num_hidden_layers: depth } = config;
  const graph = new OnnxGraph(DataType.INT32, [1, 'tokens']);
  const dense = (name: string) => readDense(checkpoint, name);
  const multiply = (x: Value, layer: Dense) => perTokenDense(graph, x, storeInt8(file, layer));
  const addAndNorm = (a: Value, b: Value, name: string) =>
    layerNorm(graph, graph.op('Add', [a, b]), readDense(checkpoint, `${name}.LayerNorm`, ['gamma', 'beta']), config);
  const close = (x: Value, hidden: Value, name: string) =>
    addAndNorm(x, multiply(hidden, dense(`${name}.dense`)), name);

  // A text is always the first sentence of a pair, so that sentence's embedding is folded into the positions'.
  const sentence = checkpoint.tensor('bert.embeddings.token_type_embeddings.weight');
  const table = checkpoint
    .tensor('bert.embeddings.position_embeddings.weight')
    .map((value, index) => value + sentence[index % width]!);
  const length = graph.op('Shape', [graph.input], { start: 1 });
  const positions = graph.op('Slice', [
    graph.constant(table, [table.length / width, width]),
    graph.integers(0),
    length,
  ]);
  const words = embedTokens(graph, file, checkpoint.tensor('bert.embeddings.word_embeddings.weight'), width);
  const states = [addAndNorm(words, positions, 'bert.embeddings')];

  for (let index = 0; index < depth; index++) {
    const [x, layer] = [states[index]!, `bert.encoder.layer.${index}`];
    const projection = fuse(['query', 'key', 'value'].map((part) => dense(`${layer}.attention.self.${part}`)));
    const attended = close(x, selfAttend(graph, multiply(x, projection), config).attended, `${layer}.attention.output`);
    const hidden = multiply(attended, dense(`${layer}.intermediate.dense`));
    states.push(close(attended, graph.op('com.microsoft:Gelu', [hidden]), `${layer}.output`));
  }
  return graph.encode(graph.op('Concat', [states[1]!, states[depth / 2]!, states[depth]!], { axis: -1 }));
}
