import { join } from 'node:path';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { unitLength } from '../system/matrix.ts';
import { readModelJson, readSiglipConfig, TOWER_FILES } from './siglip-config.ts';

/** SigLIP pads with its end-of-text token. */
const END_OF_TEXT = 1;

/**
 * One thread and one item a run. A worker a core is faster than threads within a model, and an item's embedding
 * then owes nothing to its neighbours, as it would if a batch shared its int8 scales.
 */
async function openTower(file: string) {
  const session = await InferenceSession.create(file, { intraOpNumThreads: 1, logSeverityLevel: 4 }).catch(
    (cause: unknown) => {
      throw new Error(`The model file ${file} cannot be loaded. Delete it, and Hashlight will build it again.`, {
        cause,
      });
    },
  );
  return async (input: Tensor) => unitLength((await session.run({ input })).output!.data as Float32Array);
}

export async function openImageTower(folder: string) {
  const size = readSiglipConfig(folder).vision.image_size;
  const run = await openTower(join(folder, TOWER_FILES.image));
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
  const run = await openTower(join(folder, TOWER_FILES.text));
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
