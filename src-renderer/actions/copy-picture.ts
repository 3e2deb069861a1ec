import { bridge, byId, engine } from '../engine.ts';

async function pngOf(photoId: number) {
  const preview = await engine.photos[':id'].preview.$get({ ...byId(photoId), query: {} });
  const bitmap = await createImageBitmap(await preview.blob());
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext('bitmaprenderer')!.transferFromImageBitmap(bitmap);
  return canvas.convertToBlob();
}

/** A browser's clipboard takes only PNG. */
export const copyPicture = (photoId: number): Promise<void> =>
  bridge?.copyPicture(photoId) ?? navigator.clipboard.write([new ClipboardItem({ 'image/png': pngOf(photoId) })]);
