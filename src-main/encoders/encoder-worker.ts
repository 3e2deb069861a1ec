import type { PictureSource } from '../media/pictures/decode-picture.ts';
import { openImageTower, openTextTower } from './siglip.ts';

export { sha256OfFile } from '../system/sha256.ts';

// A worker serves one model folder, and loads a tower when it is first needed.
let imageTower: Awaited<ReturnType<typeof openImageTower>> | undefined;
let textTower: Awaited<ReturnType<typeof openTextTower>> | undefined;

// Loaded on demand, so that a search by words does not wait for sharp.
const decoder = () => import('../media/pictures/decode-picture.ts');

export const renderPreview = async (path: string) => (await decoder()).renderPreview(path);

export async function embedText({ model, text }: { model: string; text: string }) {
  textTower ??= await openTextTower(model);
  return textTower.embed(text);
}

export async function embedPicture({ model, source }: { model: string; source: PictureSource }) {
  const { decodePicture } = await decoder();
  const { width, height, squashed, thumbnail } = await decodePicture(source);
  imageTower ??= await openImageTower(model);
  const embedding = await imageTower.embed(await squashed(imageTower.size));
  return { width, height, embedding, thumbnail: await thumbnail() };
}
