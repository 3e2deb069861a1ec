import { z } from 'zod';
import { readModelJson } from './models.ts';
import { DataType, OnnxGraph, type Value } from './onnx-graph.ts';
import type { Safetensors } from './safetensors.ts';
import type { WeightFile } from './weight-file.ts';

/** The pixels on a side of the input, and the positions on a side of the last feature map. */
export const DENSENET_SIDES = { input: 224, map: 7 };

const LAYERS_A_BLOCK = [6, 12, 24, 16];

const perChannel = z.array(z.number()).length(3);
const configSchema = z.object({ pretrained_cfg: z.object({ mean: perChannel, std: perChannel }) });

/** Eq. 3: from uint8 pixels, [224, 224, 3], to DenseNet-121's last feature map, [1, 7, 7, 1024]. */
export function buildDenseNet(checkpoint: Safetensors, folder: string, file: WeightFile): Uint8Array {
  const { mean, std } = configSchema.parse(readModelJson(folder, 'config.json')).pretrained_cfg;
  const graph = new OnnxGraph(DataType.UINT8, [DENSENET_SIDES.input, DENSENET_SIDES.input, 3]);
  const constant = (name: string) =>
    graph.stored(file.store(checkpoint.tensor(`features.${name}`), checkpoint.shapeOf(`features.${name}`)));
  const activate = (x: Value, norm: string) => {
    const statistics = ['weight', 'bias', 'running_mean', 'running_var'].map((part) => constant(`${norm}.${part}`));
    return graph.op('Relu', [graph.op('BatchNormalization', [x, ...statistics])]);
  };
  const sliding = (stride: number, pad: number) => ({ strides: [stride, stride], pads: [pad, pad, pad, pad] });
  const convolve = (x: Value, name: string, window = sliding(1, 0)) =>
    graph.op('Conv', [x, constant(`${name}.weight`)], window);

  const inBytes = (values: number[]) => graph.constant(Float32Array.from(values, (value) => 255 * value));
  let x = graph.op('Div', [graph.op('Sub', [graph.toFloat(graph.input), inBytes(mean)]), inBytes(std)]);
  x = graph.op('Unsqueeze', [graph.op('Transpose', [x], { perm: [2, 0, 1] }), graph.integers(0)]);
  x = activate(convolve(x, 'conv0', sliding(2, 3)), 'norm0');
  x = graph.op('MaxPool', [x], { kernel_shape: [3, 3], ...sliding(2, 1) });

  for (const [before, layers] of LAYERS_A_BLOCK.entries()) {
    if (before > 0) {
      // A mean and a 1 × 1 convolution commute, and in this order the convolution has a quarter of the positions.
      x = graph.op('AveragePool', [activate(x, `transition${before}.norm`)], {
        kernel_shape: [2, 2],
        ...sliding(2, 0),
      });
      x = convolve(x, `transition${before}.conv`);
    }
    for (let index = 1; index <= layers; index++) {
      const layer = `denseblock${before + 1}.denselayer${index}`;
      const narrowed = convolve(activate(x, `${layer}.norm1`), `${layer}.conv1`);
      const grown = convolve(activate(narrowed, `${layer}.norm2`), `${layer}.conv2`, sliding(1, 1));
      x = graph.op('Concat', [x, grown], { axis: 1 });
    }
  }
  return graph.encode(graph.op('Transpose', [activate(x, 'norm5')], { perm: [0, 2, 3, 1] }));
}
