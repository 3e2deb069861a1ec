import { Tensor } from 'onnxruntime-node';
import { unitLength } from '../system/matrix.ts';
import { readModelJson } from './models.ts';
import { openGraph } from './open-graph.ts';
import { readSiglipConfig } from './siglip-config.ts';

/** SigLIP pads with its end-of-text token. */
const END_OF_TEXT = 1;

async function openTower(folder: string, tower: 'image' | 'text') {
  const run = await openGraph(folder, tower);
  return async (input: Tensor) => unitLength(await run(input));
}

export async function openImageTower(folder: string) {
  const size = readSiglipConfig(folder).vision.image_size;
  const run = await openTower(folder, 'image');
  /** Takes `size` × `size` RGB pixels, and gives a unit vector. */
  return (pixels: Uint8Array) => run(new Tensor('uint8', pixels, [size, size, 3]));
}

export type TextTower = Awaited<ReturnType<typeof openTextTower>>;

export async function openTextTower(folder: string) {
  const length = readSiglipConfig(folder).text.max_position_embeddings;
  // Loaded here, since a worker that embeds only pictures has no use for it.
  const { SiglipTokenizer } = await import('@huggingface/transformers');
  const definition = readModelJson(folder, 'tokenizer.json') as {
    model: { vocab: [piece: string, logChance: number][] };
  };
  const tokenizer = new SiglipTokenizer(definition, readModelJson(folder, 'tokenizer_config.json'));
  const run = await openTower(folder, 'text');
  return {
    /** Gives a unit vector. A long text is cut where the model's window ends. */
    embed(text: string) {
      const ids = new Int32Array(length).fill(END_OF_TEXT);
      ids.set(tokenizer.encode(text).slice(0, length - 1));
      return run(new Tensor('int32', ids, [1, length]));
    },
    rarityOf: (text: string) => -tokenizer.encode(text).reduce((sum, id) => sum + definition.model.vocab[id]![1], 0),
  };
}
