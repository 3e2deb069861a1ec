import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { packageFile } from '../system/package-file.ts';

export const CHECKPOINT_FILE = 'model.safetensors';

/** What is built from the checkpoints. Raise a number when its graph changes, so that it is built again. */
export const GRAPH_FILES = {
  image: 'image-tower-1.onnx',
  text: 'text-tower-1.onnx',
  bert: 'three-layers-1.onnx',
  densenet: 'feature-map-1.onnx',
};

export type GraphName = keyof typeof GRAPH_FILES;

const manifestSchema = z.object({
  repository: z.string(),
  revision: z.string(),
  files: z.array(z.object({ name: z.string(), bytes: z.int(), sha256: z.string() })),
});

export const readModelJson = (folder: string, name: string): unknown =>
  JSON.parse(readFileSync(join(folder, name), 'utf8'));

function modelOf(name: string, ...graphs: GraphName[]) {
  const manifest = manifestSchema.parse(readModelJson(packageFile('models'), `${name}.json`));
  return { ...manifest, name, graphs, id: `${manifest.repository}@${manifest.revision}` };
}

export type Model = ReturnType<typeof modelOf>;

export const SIGLIP = modelOf('siglip-base-patch16-224', 'image', 'text');

/** The adversarial hashing paper's own encoders, which only an evaluation asks for. */
export const BERT = modelOf('bert-base-uncased', 'bert');
export const DENSENET = modelOf('densenet121.ra_in1k', 'densenet');
