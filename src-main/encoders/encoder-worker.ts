import { stat } from 'node:fs/promises';
import type { ByteSource, PictureSource } from '../media/byte-source.ts';
import type { Matrix } from '../system/matrix.ts';
import { sha256OfFile } from '../system/sha256.ts';
import type { Comparison } from './closeness.ts';
import type { ImageGraph } from './models.ts';
import type { ImageTower, TextTower } from './siglip.ts';
import { readSiglipConfig } from './siglip-config.ts';

// Each part is loaded when it is first needed, so that a search by words waits for no decoder, and a preview for no model.
const siglip = () => import('./siglip.ts');
const decoder = () => import('../media/pictures/decode-picture.ts');

// A worker serves one model folder, and one graph of each tower.
let imageTower: ImageTower | undefined;
let textTower: TextTower | undefined;
let inputSize: number | undefined;

export async function loadTextTower(model: string, use: 'searches' | 'bulk' = 'searches') {
  textTower ??= await (await siglip()).openTextTower(model, use);
}

export async function embedText({ model, text }: { model: string; text: string }) {
  await loadTextTower(model, 'bulk');
  return textTower!.embed(text);
}

export async function embedSearch({ model, text, words }: { model: string; text: string; words: string }) {
  await loadTextTower(model);
  return { embedding: await textTower!.embed(text), rarity: textTower!.rarityOf(words) };
}

export const levelsOf = async (pictures: Matrix) => (await import('./closeness.ts')).levelsOf(pictures);

export const closestIn = async (comparison: Comparison) => (await import('./closeness.ts')).closestIn(comparison);

export async function embedPixels({ model, graph, pixels }: { model: string; graph: ImageGraph; pixels: Uint8Array }) {
  imageTower ??= await (await siglip()).openImageTower(model, graph);
  return imageTower(pixels);
}

export async function decode({ model, source }: { model: string; source: PictureSource | ByteSource }) {
  const { width, height, fingerprint, squashed, thumbnail } = await (await decoder()).decodePicture(source);
  inputSize ??= readSiglipConfig(model).vision.image_size;
  return { width, height, fingerprint, pixels: squashed(inputSize), thumbnail: await thumbnail() };
}

export const examine = async ({ model, path }: { model: string; path: string }) =>
  (await import('../media/examine-file.ts')).examineFile(path, (source) => decode({ model, source }));

export const readSidecar = async (path: string) =>
  (await import('../media/metadata/read-sidecar.ts')).readSidecar(path);

export async function checksum(path: string) {
  const sha256 = await sha256OfFile(path);
  const { size, mtimeMs, ctimeMs } = await stat(path);
  return { sha256, bytes: size, modified: mtimeMs, changed: ctimeMs };
}

export const renderJpeg = async ({ source, side }: { source: PictureSource; side: number }) =>
  (await decoder()).renderJpeg(source, side);
