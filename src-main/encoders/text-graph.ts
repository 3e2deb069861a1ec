import { floatDense, storeFloat } from './dense-layer.ts';
import { DataType, OnnxGraph } from './onnx-graph.ts';
import { inStream, readingStream } from './rotation.ts';
import type { Safetensors } from './safetensors.ts';
import type { SiglipConfig } from './siglip-config.ts';
import { stepsOf, storeLayers } from './siglip-layers.ts';
import { embedTokens, readDense } from './transformer-layers.ts';
import type { WeightFile } from './weight-file.ts';

/** From padded token ids, [1, length], to an embedding. SigLIP has no attention mask and reads the last position. */
export function buildTextGraph(checkpoint: Safetensors, { text: config }: SiglipConfig, file: WeightFile): Uint8Array {
  const { max_position_embeddings: length, hidden_size: width } = config;
  const graph = new OnnxGraph(DataType.INT32, [1, length]);
  const { normalise, addAttention, addMlp } = stepsOf(graph, config);
  const embeddings = (kind: string) =>
    inStream(checkpoint.tensor(`text_model.embeddings.${kind}_embedding.weight`), width);

  const words = embedTokens(graph, file, embeddings('token'), width);
  const positions = graph.constant(embeddings('position'), [length, width]);
  let tokens = { states: graph.op('Add', [words, positions]), count: length };

  const layers = storeLayers(checkpoint, 'text_model', config, file);
  for (const layer of layers) {
    tokens.states = addAttention(tokens, layer).states;
    // After the last attention no other position matters.
    if (layer === layers.at(-1))
      tokens = { states: graph.op('Gather', [tokens.states, graph.integers(length - 1)], { axis: 1 }), count: 1 };
    tokens.states = addMlp(tokens, layer);
  }
  const head = readingStream(
    readDense(checkpoint, 'text_model.head'),
    readDense(checkpoint, 'text_model.final_layer_norm'),
  );
  return graph.encode(floatDense(graph, normalise(tokens.states), storeFloat(file, head)));
}
