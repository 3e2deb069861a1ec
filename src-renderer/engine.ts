import { clientAt, type Photo } from '../src-main/server/client.ts';
import type { Bridge } from '../src-main/shell/bridge.ts';

export { answer, type Description, type Photo, type Status } from '../src-main/server/client.ts';
export { messageOf } from '../src-main/system/user-error.ts';

export const engine = clientAt(location.href);

/** Only in the desktop app. */
export const bridge = (window as { hashlight?: Bridge }).hashlight;

/** The picture's id is in the address so that a photo which has been edited is fetched again. */
export const imageUrl = ({ id, pictureId }: Photo, size: 'thumbnail' | 'preview'): string =>
  `${engine.photos[':id'][size].$url({ param: { id: String(id) } }).href}?picture=${pictureId}`;
