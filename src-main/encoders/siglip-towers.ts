import { type Dense, floatDense, perTensorDense, perTokenDense } from './dense-layer.ts';
import { DataType, OnnxGraph, type Value } from './onnx-graph.ts';
import type { Safetensors } from './safetensors.ts';
import type { SiglipConfig, TowerConfig } from './siglip-config.ts';
import { transformerLayers } from './transformer-layers.ts';

/** The layers that both towers are made of. Activations are [1, tokens, width]. */
function layersOf(graph: OnnxGraph, checkpoint: Safetensors, config: TowerConfig, multiply: typeof floatDense) {
  const layers = transformerLayers(graph, checkpoint, config);
  const { dense, fused, normalise, selfAttend } = layers;
  const norm = (x: Value, name: string) => normalise(x, dense(name));

  const addAttention = (x: Value, layer: string) => {
    const projection = fused(['q', 'k', 'v'].map((part) => `${layer}.self_attn.${part}_proj`));
    const attended = selfAttend(multiply(graph, norm(x, `${layer}.layer_norm1`), projection));
    return graph.op('Add', [x, multiply(graph, attended, dense(`${layer}.self_attn.out_proj`))]);
  };

  const addMlp = (x: Value, layer: string, normName = 'layer_norm2') => {
    const hidden = multiply(graph, norm(x, `${layer}.${normName}`), dense(`${layer}.mlp.fc1`));
    // The largest outliers are here, so this product is scaled per token in both towers.
    const output = perTokenDense(graph, graph.op('com.microsoft:FastGelu', [hidden]), dense(`${layer}.mlp.fc2`));
    return graph.op('Add', [x, output]);
  };

  return { ...layers, norm, addAttention, addMlp };
}

/** The patch convolution as a linear layer over a patch's raw RGB bytes, with the pixel scaling folded in. */
function patchLayer({ weight, bias }: Dense, { vision, pixels }: SiglipConfig): Dense {
  const area = vision.patch_size ** 2;
  const folded = { weight: new Float32Array(weight.length), bias: bias.slice() };
  weight.forEach((value, index) => {
    const [output, channel, pixel] = [Math.floor(index / (3 * area)), Math.floor(index / area) % 3, index % area];
    const scaled = value / pixels.image_std[channel]!;
    folded.weight[(output * area + pixel) * 3 + channel] = scaled * pixels.rescale_factor;
    folded.bias[output]! -= scaled * pixels.image_mean[channel]!;
  });
  return folded;
}

/** From uint8 pixels, [size, size, 3], to an embedding. */
export function buildImageTower(checkpoint: Safetensors, config: SiglipConfig): Uint8Array {
  const { image_size: size, patch_size: patch, hidden_size: width, num_hidden_layers: depth } = config.vision;
  const side = size / patch;
  const graph = new OnnxGraph(DataType.UINT8, [size, size, 3]);
  const { dense, norm, attend, addAttention, addMlp } = layersOf(graph, checkpoint, config.vision, perTensorDense);

  const grid = graph.op('Reshape', [graph.input, graph.integers(side, patch, side, patch * 3)]);
  const byPatch = graph.op('Transpose', [grid], { perm: [0, 2, 1, 3] });
  const patches = graph.op('Reshape', [byPatch, graph.integers(1, side * side, -1)]);
  const embedding = patchLayer(dense('vision_model.embeddings.patch_embedding'), config);
  const positions = checkpoint.tensor('vision_model.embeddings.position_embedding.weight');
  let x = floatDense(graph, graph.toFloat(patches), embedding);
  x = graph.op('Add', [x, graph.constant(positions, [side * side, width])]);

  for (let index = 0; index < depth; index++) {
    const layer = `vision_model.encoder.layers.${index}`;
    x = addMlp(addAttention(x, layer), layer);
  }
  x = norm(x, 'vision_model.post_layernorm');

  // The pooling head: one learned query attends to every patch. The runtime folds that query to a constant.
  const head = 'vision_model.head';
  const [weight, bias] = ['weight', 'bias'].map((part) => checkpoint.tensor(`${head}.attention.in_proj_${part}`));
  const projection = (part: number): Dense => ({
    weight: weight!.subarray(part * width * width, (part + 1) * width * width),
    bias: bias!.subarray(part * width, (part + 1) * width),
  });
  const query = floatDense(graph, graph.constant(checkpoint.tensor(`${head}.probe`), [1, 1, width]), projection(0));
  const attended = attend([query, perTokenDense(graph, x, projection(1)), perTokenDense(graph, x, projection(2))]);
  const pooled = floatDense(graph, attended, dense(`${head}.attention.out_proj`));
  return graph.encode(addMlp(pooled, head, 'layernorm'));
}

/** From padded token ids, [1, length], to an embedding. SigLIP has no attention mask and reads the last position. */
export function buildTextTower(checkpoint: Safetensors, config: SiglipConfig): Uint8Array {
  const { max_position_embeddings: length, hidden_size: width, num_hidden_layers: depth } = config.text;
  const graph = new OnnxGraph(DataType.INT32, [1, length]);
  const { dense, norm, embedTokens, addAttention, addMlp } = layersOf(graph, checkpoint, config.text, perTokenDense);

  const tokens = embedTokens('text_model.embeddings.token_embedding.weight');
  const positions = checkpoint.tensor('text_model.embeddings.position_embedding.weight');
  let x = graph.op('Add', [tokens, graph.constant(positions, [length, width])]);

  for (let index = 0; index < depth; index++) {
    const layer = `text_model.encoder.layers.${index}`;
    x = addAttention(x, layer);
    // After the last attention no other position matters.
    if (index === depth - 1) x = graph.op('Gather', [x, graph.integers(length - 1)], { axis: 1 });
    x = addMlp(x, layer);
  }
  return graph.encode(floatDense(graph, norm(x, 'text_model.final_layer_norm'), dense('text_model.head')));
}
