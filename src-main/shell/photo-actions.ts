import { access } from 'node:fs/promises';
import { basename } from 'node:path';
import { clipboard, ClipboardItem, type NativeImage, nativeImage, shell, type WebContents } from 'electron';
import { isPictureName } from '../media/file-kinds.ts';
import { blame, PHOTO_GONE, UserError } from '../system/user-error.ts';
import type { Requests } from './bridge.ts';
import type { EngineRequests } from './engine-requests.ts';

const DRAG_ICON_HEIGHT = 80;
/** In pixels. The clipboard holds a picture unpacked, and this is about 180 MB. */
const LONGEST_COPIED_SIDE = 8_192;

/** What the desktop can do with a photo's file. */
export function photoActions(contents: WebContents, engine: () => EngineRequests) {
  async function find(photoIds: number[]) {
    const photos = await engine().photos(photoIds);
    if (photos.length === 0) throw new UserError(PHOTO_GONE);
    const away = photos.find(({ offline }) => offline);
    if (away) throw new UserError(`${basename(away.path)} is offline. Connect its drive first.`);
    return photos;
  }

  async function findOne(photoId: number) {
    const photo = (await find([photoId]))[0]!;
    await access(photo.path).catch(blame(photo.path));
    return photo;
  }

  return {
    async dragOut(photoIds) {
      const files = (await find(photoIds)).map(({ path }) => path);
      const thumbnail = nativeImage.createFromBuffer(await engine().thumbnail(photoIds[0]!));
      contents.startDrag({ file: files[0]!, files, icon: thumbnail.resize({ height: DRAG_ICON_HEIGHT }) });
    },

    async showInFolder(photoId) {
      shell.showItemInFolder((await findOne(photoId)).path);
    },

    async openInEditor(photoId) {
      const { path } = await findOne(photoId);
      // The library goes by a file's content, but the system goes by its name, and would run `photo.bat`.
      if (!isPictureName(path))
        throw new UserError(`${basename(path)} is not named like a picture. Show it in its folder, and open it there.`);
      const failure = await shell.openPath(path);
      if (failure) throw new UserError(`Cannot open ${basename(path)}: ${failure}`);
    },

    /** The engine renders it, so a RAW or a HEIC can be pasted anywhere. */
    async copyPicture(photoId) {
      const { width, height } = await findOne(photoId);
      const side = Math.min(Math.max(width, height, 16), LONGEST_COPIED_SIDE);
      await copy(nativeImage.createFromBuffer(await engine().jpeg(photoId, side)));
    },
  } satisfies Partial<Requests>;
}

async function copy(picture: NativeImage) {
  // Electron 25 has no `ClipboardItem`, and the newest has nothing else.
  if (!ClipboardItem) return (clipboard as unknown as { writeImage(image: NativeImage): void }).writeImage(picture);
  const png = new Blob([new Uint8Array(picture.toPNG())], { type: 'image/png' });
  await clipboard.write([new ClipboardItem({ 'image/png': png })]);
}
