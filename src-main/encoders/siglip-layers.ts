import { type Dense, type Int8Dense, perTensorDense, perTokenGeluDense, storeInt8 } from './dense-layer.ts';
import type { OnnxGraph, Value } from './onnx-graph.ts';
import { readingStream, rotateHeads, writingStream } from './rotation.ts';
import type { Safetensors } from './safetensors.ts';
import type { TowerConfig } from './siglip-config.ts';
import type { Tokens } from './token-merging.ts';
import { fuse, readDense, selfAttend } from './transformer-layers.ts';
import type { WeightFile } from './weight-file.ts';

type Mlp = Record<'widen' | 'narrow', Int8Dense>;
type Layer = Record<'project' | 'combine', Int8Dense> & Mlp;

/** A tower's layers, rotated and in int8. */
export function storeLayers(checkpoint: Safetensors, tower: string, config: TowerConfig, file: WeightFile): Layer[] {
  return Array.from({ length: config.num_hidden_layers }, (_, index) => {
    const read = (name: string) => readDense(checkpoint, `${tower}.encoder.layers.${index}.${name}`);
    const [value, combine] = [read('self_attn.v_proj'), read('self_attn.out_proj')];
    rotateHeads(value, combine, config.hidden_size / config.num_attention_heads);
    const project = fuse([read('self_attn.q_proj'), read('self_attn.k_proj'), value]);
    const store = (layer: Dense) => storeInt8(file, layer);
    return {
      project: store(readingStream(project, read('layer_norm1'))),
      combine: store(writingStream(combine)),
      widen: store(readingStream(read('mlp.fc1'), read('layer_norm2'))),
      narrow: store(writingStream(read('mlp.fc2'))),
    };
  });
}

/** How a graph multiplies by int8 weights. The largest outliers come after the GELU, where no rotation can be folded in. */
export const INT8_PRODUCTS = { multiply: perTensorDense, multiplyGelu: perTokenGeluDense };

/** The steps that both towers are made of. */
export function stepsOf(graph: OnnxGraph, config: TowerConfig, { multiply, multiplyGelu } = INT8_PRODUCTS) {
  const ones = graph.constant(new Float32Array(config.hidden_size).fill(1));
  const normalise = (x: Value) =>
    graph.op('SimplifiedLayerNormalization', [x, ones], { epsilon: { float: config.layer_norm_eps } });

  /** A merged token draws the attention of all the patches that it stands for. */
  function addAttention({ states, count, sizes }: Tokens, { project, combine }: Layer) {
    const bias = sizes && graph.op('Expand', [graph.op('Log', [sizes]), graph.integers(1, 1, count, count)]);
    const { attended, keys } = selfAttend(graph, multiply(graph, normalise(states), project), config, bias);
    return { states: graph.op('Add', [states, multiply(graph, attended, combine)]), keys };
  }

  function addMlp({ states, count }: Tokens, { widen, narrow }: Mlp, normalised = normalise(states)): Value {
    const hidden = graph.op('com.microsoft:FastGelu', [multiply(graph, normalised, widen)]);
    return graph.op('Add', [states, multiplyGelu(graph, hidden, narrow, count)]);
  }

  return { normalise, addAttention, addMlp };
}
