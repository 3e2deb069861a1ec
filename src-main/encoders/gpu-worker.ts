import { Tensor } from 'onnxruntime-node';
import { DataType, OnnxGraph } from './onnx-graph.ts';
import { openSession } from './open-graph.ts';
import { type ImageTower, openImageTower } from './siglip.ts';
import { readSiglipConfig } from './siglip-config.ts';

/** The providers that come with onnxruntime-node and have every operator of the graph. */
export type Provider = 'dml' | 'webgpu';

export interface GpuJob {
  model: string;
  provider: Provider;
  pixels: Uint8Array;
}

// DirectML allows no memory pattern.
const optionsFor = (provider: Provider) => ({ executionProviders: [provider], enableMemPattern: false });

/** The least time of a few runs. A GPU compiles its shaders in the first. */
async function timed<Result>(run: () => Promise<Result>, clock = () => performance.now()) {
  const [result, times] = [await run(), [] as number[]];
  while (times.length < 3) {
    const start = clock();
    await run();
    times.push(clock() - start);
  }
  return { result, ms: Math.min(...times) };
}

/** Other work on the cores does not move this clock. */
function processorMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export async function probeProcessor({ model, pixels }: Omit<GpuJob, 'provider'>) {
  const tower = await openImageTower(model, 'unmergedImage');
  return timed(() => tower(pixels), processorMs);
}

/** The time of one of the tower's smallest products: a 150th of a picture's work. It needs none of the weights. */
export async function timeProduct({ model, provider }: GpuJob): Promise<number> {
  const { image_size: size, patch_size: patch, hidden_size: width } = readSiglipConfig(model).vision;
  const shape = [(size / patch) ** 2, width];
  const graph = new OnnxGraph(DataType.FLOAT, shape);
  const weights = graph.constant(new Float32Array(width * width), [width, width]);
  const run = await openSession(graph.encode(graph.op('MatMul', [graph.input, weights])), optionsFor(provider));
  const input = new Tensor('float32', new Float32Array(shape[0]! * width), shape);
  return (await timed(() => run(input))).ms;
}

// A worker serves one provider.
let tower: ImageTower | undefined;

export async function embed({ model, provider, pixels }: GpuJob) {
  tower ??= await openImageTower(model, 'floatImage', optionsFor(provider));
  return tower(pixels);
}

export const probe = (job: GpuJob) => timed(() => embed(job));
