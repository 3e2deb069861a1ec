import { type Context, Hono } from 'hono';
import { z } from 'zod';
import type { Engine } from '../../engine/engine.ts';
import { foldersWithin, layoutOf } from '../../library/browsing.ts';
import { nameSchema, photosOfCollection } from '../../library/kept/collections.ts';
import { detailsOf, photoAt } from '../../library/photo-details.ts';
import { photosById, thumbnailOfPhoto } from '../../library/photo-queries.ts';
import { newestFirst, selectPhotos } from '../../library/selection.ts';
import { stacksOf } from '../../search/groups/stacks.ts';
import { sideSchema } from '../../search/options.ts';
import { PHOTO_GONE, UserError } from '../../system/user-error.ts';
import { body, checked, fullPath, idInPath, photoIds } from './checks.ts';

function jpeg(c: Context, bytes: Uint8Array | undefined) {
  if (!bytes) return c.json({ error: PHOTO_GONE }, 404);
  return c.body(bytes as Uint8Array<ArrayBuffer>, 200, { 'content-type': 'image/jpeg' });
}

export const photoRoutes = ({ catalogue, library, ...engine }: Engine) =>
  new Hono()
    // All the photos, newest first, or those below a folder, or a collection in its own order.
    .post('/layout', body({ folder: fullPath.optional(), collection: nameSchema.optional() }), (c) => {
      const { folder, collection } = c.req.valid('json');
      if (collection) return c.json(layoutOf(library, photosOfCollection(catalogue, collection)));
      const selected = selectPhotos(library, folder ? [{ filter: { field: 'folder', text: folder } }] : []);
      return c.json(layoutOf(library, newestFirst(library, selected)));
    })
    .post('/tree', body({ parent: fullPath.optional() }), (c) =>
      c.json(foldersWithin(catalogue, c.req.valid('json').parent)),
    )
    .post('/photos', body({ photoIds }), (c) => c.json(photosById(catalogue, c.req.valid('json').photoIds)))
    // The bursts and copies among these photos.
    .post('/stacks', body({ photoIds }), async (c) => {
      const { picture } = library.traits.current();
      const known = c.req.valid('json').photoIds.filter((id) => picture[id]);
      const copies = Map.groupBy(known, (id) => picture[id]!);
      const stacks = await stacksOf(library, [...copies.keys()]);
      return c.json(stacks.map((ids) => ids.flatMap((id) => copies.get(id)!)).filter(({ length }) => length > 1));
    })
    .post('/photos/at', body({ paths: fullPath.array() }), async (c) =>
      c.json(await Promise.all(c.req.valid('json').paths.map((path) => photoAt(catalogue, path)))),
    )
    .get('/photos/:id', idInPath, (c) => {
      const details = detailsOf(catalogue, c.req.valid('param').id);
      if (!details) throw new UserError(PHOTO_GONE);
      return c.json(details);
    })
    .get('/photos/:id/thumbnail', idInPath, (c) => jpeg(c, thumbnailOfPhoto(catalogue, c.req.valid('param').id)))
    .get('/photos/:id/preview', idInPath, checked('query', z.object({ side: sideSchema.default(2_560) })), async (c) =>
      jpeg(c, await engine.preview(c.req.valid('param').id, c.req.valid('query').side)),
    );
