import { isAbsolute, resolve } from 'node:path';
import { zValidator } from '@hono/zod-validator';
import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { z } from 'zod';
import type { Engine } from '../engine/engine.ts';
import { BACKEND_CHOICES } from '../hashing/backends/names.ts';
import { bitsSchema, countSchema, queryTextSchema, rankOptionsSchema, seedSchema } from '../search/options.ts';
import { LIMITS, PICTURE_TOO_LARGE } from '../system/limits.ts';
import { UserError } from '../system/user-error.ts';
import { listFolders } from './list-folders.ts';

const checked = <Target extends 'json' | 'query' | 'param', Schema extends z.ZodType>(target: Target, schema: Schema) =>
  zValidator(target, schema, (result) => {
    if (!result.success) throw new UserError(result.error.issues[0]!.message);
  });

const limitTo = (maxSize: number, error: string) => bodyLimit({ maxSize, onError: (c) => c.json({ error }, 413) });
const smallBody = limitTo(2 ** 20, 'The request is too large.');
const pictureBody = limitTo(LIMITS.droppedPictureBytes, PICTURE_TOO_LARGE);

const photoId = checked('param', z.object({ id: z.coerce.number<string>().int() }));
const folderPath = z
  .string()
  .refine(isAbsolute, 'A folder must be given by its full path.')
  .transform((path) => resolve(path));
const indexRequest = z.object({ folders: z.array(folderPath), train: z.boolean().default(true) });
const trainRequest = z
  .object({ bits: bitsSchema, seed: seedSchema, backend: z.enum(BACKEND_CHOICES), activate: z.boolean() })
  .partial();

const FOLLOW_MS = 250;

const pictureOf = async (c: Context) => new Uint8Array(await c.req.arrayBuffer());

function jpeg(c: Context, bytes: Uint8Array | undefined) {
  if (!bytes) return c.json({ error: 'There is no such photo.' }, 404);
  return c.body(bytes as Uint8Array<ArrayBuffer>, 200, { 'content-type': 'image/jpeg' });
}

/** The engine over HTTP. The window and the command line both take their types from these routes. */
export const apiOf = (engine: Engine) =>
  new Hono()
    .get('/status', (c) => c.json(engine.status()))
    .get('/problems', (c) => c.json(engine.problems()))
    .get('/folders', checked('query', z.object({ path: z.string().optional() })), async (c) =>
      c.json(await listFolders(c.req.valid('query').path)),
    )

    .post('/jobs/update', smallBody, checked('json', indexRequest), async (c) =>
      c.json(await engine.index(c.req.valid('json'))),
    )
    .post('/jobs/train', smallBody, checked('json', trainRequest), (c) => c.json(engine.train(c.req.valid('json'))))
    .post('/jobs/model', (c) => c.json(engine.prepareModel()))
    .post('/jobs/cancel', async (c) => {
      await engine.jobs.cancel();
      return c.json(engine.jobs.current());
    })
    .get('/jobs/:id', async (c) => {
      const job = await engine.jobs.follow(c.req.param('id'), FOLLOW_MS);
      if (!job) throw new UserError('There is no such job.');
      return c.json(job);
    })

    .post('/search', smallBody, checked('json', rankOptionsSchema.extend({ text: queryTextSchema })), async (c) => {
      const { text, ...options } = c.req.valid('json');
      return c.json(await engine.findPhotos({ text }, options));
    })
    .post('/similar', pictureBody, checked('query', rankOptionsSchema), async (c) =>
      c.json(await engine.findPhotos({ picture: await pictureOf(c) }, c.req.valid('query'))),
    )
    .post('/describe', pictureBody, checked('query', rankOptionsSchema), async (c) =>
      c.json(await engine.describe(await pictureOf(c), c.req.valid('query'))),
    )

    .get('/photos', checked('query', z.object({ count: countSchema })), (c) =>
      c.json(engine.newestPhotos(c.req.valid('query').count)),
    )
    .get('/photos/:id/captions', photoId, (c) => c.json(engine.captionsOf(c.req.valid('param').id)))
    .get('/photos/:id/thumbnail', photoId, (c) => jpeg(c, engine.thumbnail(c.req.valid('param').id)))
    .get('/photos/:id/preview', photoId, async (c) => jpeg(c, await engine.preview(c.req.valid('param').id)));

export type Api = ReturnType<typeof apiOf>;
