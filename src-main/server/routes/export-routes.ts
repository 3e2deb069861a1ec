import { ReadableStream as NodeStream } from 'node:stream/web';
import { Hono } from 'hono';
import { z } from 'zod';
import { Encoder, workersForIndexing } from '../../encoders/encoder.ts';
import type { Engine } from '../../engine/engine.ts';
import { exportPhotos } from '../../library/export/export-photos.ts';
import { sideSchema } from '../../search/options.ts';
import { body, fullPath, photoIds } from './checks.ts';

// The writers of CSV and XML are loaded when they are needed, so that no search waits for them.
export const exportRoutes = ({ catalogue, errands, model }: Engine) =>
  new Hono()
    .post('/export/files', body({ photoIds, folder: fullPath, side: sideSchema.optional() }), (c) =>
      c.json(
        errands.start('export', async (task) => {
          await using encoder = new Encoder(model, workersForIndexing(), { background: true });
          return await exportPhotos({ catalogue, encoder }, c.req.valid('json'), task);
        }),
      ),
    )
    .post('/export/list', body({ photoIds, format: z.enum(['csv', 'json']) }), async (c) => {
      const { photoIds, format } = c.req.valid('json');
      const { listPhotos } = await import('../../library/export/photo-list.ts');
      // The window checks these routes against the DOM's streams, which have no `from`.
      const parts: unknown = NodeStream.from(listPhotos(catalogue, photoIds, format));
      const text = (parts as ReadableStream<string>).pipeThrough(new TextEncoderStream());
      // Unless it is told of chunks, the server ends a stream that fails early as if it were whole.
      return c.body(text, 200, { 'Content-Type': 'text/plain; charset=UTF-8', 'Transfer-Encoding': 'chunked' });
    })
    .post('/export/sidecars', body({ photoIds: photoIds.optional(), write: z.boolean() }), async (c) => {
      const { mergeIntoSidecars } = await import('../../library/export/sidecars.ts');
      return c.json(errands.start('export', () => mergeIntoSidecars(catalogue, c.req.valid('json'))));
    });
