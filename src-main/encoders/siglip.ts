import { Tensor } from 'onnxruntime-node';
import { unitLength } from '../system/matrix.ts';
import type { ImageGraph } from './models.ts';
import { openGraph, type SessionOptions } from './open-graph.ts';
import { readSiglipConfig } from './siglip-config.ts';
import { openTokenizer } from './siglip-tokenizer.ts';

/** SigLIP pads with its end-of-text token. */
const END_OF_TEXT = 1;

/** The int8 graphs are fused already. The runtime's own fusions take time, and its fused layer norm is slower. */
const AS_BUILT: SessionOptions = { graphOptimizationLevel: 'disabled' };

/** The weights are used where they lie in the mapped file. That halves the time to load, and slows each run by a fifth. */
const UNPACKED: SessionOptions = { ...AS_BUILT, extra: { session: { disable_prepacking: '1' } } };

export type ImageTower = Awaited<ReturnType<typeof openImageTower>>;

export async function openImageTower(folder: string, graph: ImageGraph, options = AS_BUILT) {
  const size = readSiglipConfig(folder).vision.image_size;
  const run = await openGraph(folder, graph, options);
  /** Takes `size` × `size` RGB pixels, and gives a unit vector. */
  return async (pixels: Uint8Array) => unitLength(await run(new Tensor('uint8', pixels, [size, size, 3])));
}

export type TextTower = Awaited<ReturnType<typeof openTextTower>>;

export async function openTextTower(folder: string, use: 'searches' | 'bulk') {
  const length = readSiglipConfig(folder).text.max_position_embeddings;
  const { encode, rarityOf } = openTokenizer(folder);
  const run = await openGraph(folder, 'text', use === 'bulk' ? AS_BUILT : UNPACKED);
  return {
    /** Gives a unit vector. A long text is cut where the model's window ends. */
    async embed(text: string) {
      const ids = new Int32Array(length).fill(END_OF_TEXT);
      ids.set(encode(text).slice(0, length - 1));
      return unitLength(await run(new Tensor('int32', ids, [1, length])));
    },
    rarityOf,
  };
}
