import { join } from 'node:path';
import { replaceFile } from '../system/replace-file.ts';
import { buildBert } from './bert-graph.ts';
import { buildDenseNet } from './densenet-graph.ts';
import { CHECKPOINT_FILE, GRAPH_FILES, type GraphName } from './models.ts';
import { Safetensors } from './safetensors.ts';
import { readSiglipConfig } from './siglip-config.ts';
import { buildImageTower, buildTextTower } from './siglip-towers.ts';

const BUILDERS: Record<GraphName, (checkpoint: Safetensors, folder: string) => Uint8Array> = {
  image: (checkpoint, folder) => buildImageTower(checkpoint, readSiglipConfig(folder)),
  text: (checkpoint, folder) => buildTextTower(checkpoint, readSiglipConfig(folder)),
  bert: buildBert,
  densenet: buildDenseNet,
};

export async function buildGraph({ folder, graph }: { folder: string; graph: GraphName }) {
  using checkpoint = new Safetensors(join(folder, CHECKPOINT_FILE));
  await replaceFile(join(folder, GRAPH_FILES[graph]), BUILDERS[graph](checkpoint, folder));
}
