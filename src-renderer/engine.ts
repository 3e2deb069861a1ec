import { type Client, clientAt, type Photo } from '../src-main/server/client.ts';
import type { Bridge } from '../src-main/shell/bridge.ts';

export { answer, type Found, type Photo, resultOf, type Status } from '../src-main/server/client.ts';
export { messageOf } from '../src-main/system/user-error.ts';

export const engine: Client = clientAt(location.href);

/** Only in the desktop app. */
export const bridge = (window as { hashlight?: Bridge }).hashlight;

/** The parameters of a route that ends in `/:id`. */
export const byId = (id: number | string) => ({ param: { id: String(id) } });

type Pictured = Pick<Photo, 'id'> & Partial<Photo>;

/** The picture's id is in the address so that a photo which has been edited is fetched again. */
const imageUrl = ({ id, pictureId }: Pictured, kind: string) => `api/photos/${id}/${kind}?picture=${pictureId ?? ''}`;

export const thumbnailUrl = (photo: Pictured): string => imageUrl(photo, 'thumbnail');

/** `side` is the most pixels that the longer side may have. */
export const previewUrl = (photo: Photo, side: number): string => `${imageUrl(photo, 'preview')}&side=${side}`;
