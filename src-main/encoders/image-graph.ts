import { dot, indices, rowOf, stackRows } from '../system/matrix.ts';
import { type Dense, floatDense, sizeOf, storeFloat, storeInt8, widenedDense } from './dense-layer.ts';
import { DataType, OnnxGraph, type Value } from './onnx-graph.ts';
import { inStream, readingStream, writingStream } from './rotation.ts';
import type { Safetensors } from './safetensors.ts';
import type { SiglipConfig } from './siglip-config.ts';
import { INT8_PRODUCTS, stepsOf, storeLayers } from './siglip-layers.ts';
import { mergeTokens, type Tokens } from './token-merging.ts';
import { layerNorm, readDense } from './transformer-layers.ts';
import type { WeightFile } from './weight-file.ts';

/**
 * The share of the patches that is kept after these layers' attention. Up to layer 5 a few plain patches are still
 * turning into the huge tokens that the rest rely on, and merging then can spoil a picture's embedding.
 */
const KEPT_SHARES: Record<number, number> = { 6: 0.72, 8: 0.53 };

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

/** The pooling head's one query is a constant, so a head's logit is one product with a token. Gives [heads, width]. */
function logitWeights(probe: Float32Array, query: Dense, key: Dense, heads: number): Float32Array {
  const { inputs: width } = sizeOf(key);
  const headWidth = width / heads;
  const weightsOf = ({ weight }: Dense, row: number) => rowOf({ rows: width, columns: width, data: weight }, row);
  const sums = indices(heads).map(() => new Float32Array(width));
  for (const row of indices(width)) {
    const factor = (dot(weightsOf(query, row), probe) + query.bias[row]!) / Math.sqrt(headWidth);
    weightsOf(key, row).forEach((value, at) => (sums[Math.floor(row / headWidth)]![at]! += factor * value));
  }
  return stackRows(sums).data;
}

function storeHead(checkpoint: Safetensors, { vision }: SiglipConfig, file: WeightFile) {
  const { hidden_size: width, num_attention_heads: heads } = vision;
  const read = (name: string) => readDense(checkpoint, `vision_model.${name}`);
  const [weight, bias] = ['weight', 'bias'].map((part) =>
    checkpoint.tensor(`vision_model.head.attention.in_proj_${part}`),
  );
  const projection = (part: number): Dense => ({
    weight: weight!.subarray(part * width * width, (part + 1) * width * width),
    bias: bias!.subarray(part * width, (part + 1) * width),
  });
  const [key, value] = [1, 2].map((part) => readingStream(projection(part), read('post_layernorm')));
  const probe = checkpoint.tensor('vision_model.head.probe');
  return {
    logits: file.store(logitWeights(probe, projection(0), key!, heads), [heads, width]),
    values: file.store(value!.weight, [heads, width / heads, width]),
    valueBias: value!.bias,
    combine: storeFloat(file, read('head.attention.out_proj')),
    norm: read('head.layernorm'),
    widen: storeInt8(file, read('head.mlp.fc1')),
    narrow: storeInt8(file, read('head.mlp.fc2')),
  };
}

function storeTower(checkpoint: Safetensors, config: SiglipConfig, file: WeightFile) {
  const width = config.vision.hidden_size;
  const patches = patchLayer(readDense(checkpoint, 'vision_model.embeddings.patch_embedding'), config);
  const positions = checkpoint.tensor('vision_model.embeddings.position_embedding.weight');
  return {
    patches: storeFloat(file, writingStream(patches)),
    positions: file.store(inStream(positions, width), [positions.length / width, width]),
    layers: storeLayers(checkpoint, 'vision_model', config.vision, file),
    head: storeHead(checkpoint, config, file),
  };
}

type Tower = ReturnType<typeof storeTower>;

function buildGraph(
  tower: Tower,
  { vision }: SiglipConfig,
  products: typeof INT8_PRODUCTS,
  shares: typeof KEPT_SHARES = {},
) {
  const { image_size: size, patch_size: patch, hidden_size: width, num_attention_heads: heads } = vision;
  const { head } = tower;
  const side = size / patch;
  const graph = new OnnxGraph(DataType.UINT8, [size, size, 3]);
  const { normalise, addAttention, addMlp } = stepsOf(graph, vision, products);
  const reshape = (x: Value, ...shape: number[]) => graph.op('Reshape', [x, graph.integers(...shape)]);
  const logitsOf = (normalised: Value) =>
    graph.op('Gemm', [graph.stored(head.logits), reshape(normalised, -1, width)], { transB: 1 });

  const grid = reshape(graph.toFloat(graph.input), side, patch, side, patch * 3);
  const patches = reshape(graph.op('Transpose', [grid], { perm: [0, 2, 1, 3] }), 1, side * side, -1);
  const embedded = graph.op('Add', [floatDense(graph, patches, tower.patches), graph.stored(tower.positions)]);
  let tokens: Tokens = { states: embedded, count: side * side };

  for (const [index, layer] of tower.layers.entries()) {
    const { states, keys } = addAttention(tokens, layer);
    tokens.states = states;
    if (shares[index]) {
      const attention = graph.op('ReduceMean', [graph.op('Softmax', [logitsOf(normalise(states))])], { axes: [0] });
      tokens = mergeTokens(
        graph,
        tokens,
        { keys: normalise(keys), attention },
        Math.round(shares[index] * side * side),
        width,
      );
    }
    tokens.states = addMlp(tokens, layer);
  }

  // Each head averages the tokens first, so that it has just one value to project.
  const last = normalise(tokens.states);
  const logits = tokens.sizes ? graph.op('Add', [logitsOf(last), graph.op('Log', [tokens.sizes])]) : logitsOf(last);
  const averages = reshape(graph.op('MatMul', [graph.op('Softmax', [logits]), last]), heads, width, 1);
  const values = reshape(graph.op('MatMul', [graph.stored(head.values), averages]), 1, 1, width);
  const pooled = floatDense(graph, graph.op('Add', [values, graph.constant(head.valueBias)]), head.combine);
  return graph.encode(addMlp({ states: pooled, count: 1 }, head, layerNorm(graph, pooled, head.norm, vision)));
}

/** Three graphs on one file of weights, each from uint8 pixels, [size, size, 3], to an embedding. */
export function buildImageGraphs(checkpoint: Safetensors, config: SiglipConfig, file: WeightFile) {
  const tower = storeTower(checkpoint, config, file);
  return {
    image: buildGraph(tower, config, INT8_PRODUCTS, KEPT_SHARES),
    unmergedImage: buildGraph(tower, config, INT8_PRODUCTS),
    floatImage: buildGraph(tower, config, { multiply: widenedDense, multiplyGelu: widenedDense }),
  };
}
