import { join } from 'node:path';
import { replaceFile } from '../system/replace-file.ts';
import { buildBert } from './bert-graph.ts';
import { buildDenseNet } from './densenet-graph.ts';
import { buildImageGraphs } from './image-graph.ts';
import { CHECKPOINT_FILE, GRAPH_FILES, type GraphName, type Network, weightFileOf } from './models.ts';
import { Safetensors } from './safetensors.ts';
import { readSiglipConfig } from './siglip-config.ts';
import { buildTextGraph } from './text-graph.ts';
import { WeightFile } from './weight-file.ts';

type Builder = (checkpoint: Safetensors, folder: string, file: WeightFile) => Partial<Record<GraphName, Uint8Array>>;

const BUILDERS: Record<Network, Builder> = {
  image: (checkpoint, folder, file) => buildImageGraphs(checkpoint, readSiglipConfig(folder), file),
  text: (checkpoint, folder, file) => ({ text: buildTextGraph(checkpoint, readSiglipConfig(folder), file) }),
  bert: (...given) => ({ bert: buildBert(...given) }),
  densenet: (...given) => ({ densenet: buildDenseNet(...given) }),
};

export async function buildNetwork({ folder, network }: { folder: string; network: Network }) {
  using checkpoint = new Safetensors(join(folder, CHECKPOINT_FILE));
  const weights = new WeightFile(weightFileOf(network));
  const graphs = BUILDERS[network](checkpoint, folder, weights);
  await replaceFile(join(folder, weights.name), weights.chunks);
  for (const [graph, bytes] of Object.entries(graphs))
    await replaceFile(join(folder, GRAPH_FILES[graph as GraphName]), bytes);
}
