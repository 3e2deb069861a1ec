import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { packageFile } from '../system/package-file.ts';

export const CHECKPOINT_FILE = 'model.safetensors';

/** What is built from the checkpoints. Raise a network's numbers when it changes, so that it is built again. */
export const GRAPH_FILES = {
  image: 'image-tower-2.onnx',
  unmergedImage: 'image-tower-2-unmerged.onnx',
  floatImage: 'image-tower-2-float.onnx',
  text: 'text-tower-2.onnx',
  bert: 'three-layers-2.onnx',
  densenet: 'feature-map-2.onnx',
};

export type GraphName = keyof typeof GRAPH_FILES;

/** The graphs that share a file of weights, and are built together. */
const NETWORKS = {
  image: ['image', 'unmergedImage', 'floatImage'],
  text: ['text'],
  bert: ['bert'],
  densenet: ['densenet'],
} as const;

export type Network = keyof typeof NETWORKS;
export type ImageGraph = (typeof NETWORKS.image)[number];

export const weightFileOf = (network: Network): string => GRAPH_FILES[network].replace(/onnx$/, 'weights');

export const builtFilesOf = (network: Network): string[] => [
  weightFileOf(network),
  ...NETWORKS[network].map((graph) => GRAPH_FILES[graph]),
];

const manifestSchema = z.object({
  repository: z.string(),
  revision: z.string(),
  files: z.array(z.object({ name: z.string(), bytes: z.int(), sha256: z.string() })),
});

export const readModelJson = (folder: string, name: string): unknown =>
  JSON.parse(readFileSync(join(folder, name), 'utf8'));

function modelOf(name: string, ...networks: Network[]) {
  const manifest = manifestSchema.parse(readModelJson(packageFile('models'), `${name}.json`));
  const graphs = networks.flatMap<GraphName>((network) => NETWORKS[network]);
  return { ...manifest, name, networks, graphs, id: `${manifest.repository}@${manifest.revision}` };
}

export type Model = ReturnType<typeof modelOf>;

export const SIGLIP = modelOf('siglip-base-patch16-224', 'image', 'text');

/** The adversarial hashing paper's own encoders, which only an evaluation asks for. */
export const BERT = modelOf('bert-base-uncased', 'bert');
export const DENSENET = modelOf('densenet121.ra_in1k', 'densenet');
