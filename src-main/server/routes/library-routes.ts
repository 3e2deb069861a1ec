import { isAbsolute } from 'node:path';
import { Hono } from 'hono';
import { z } from 'zod';
import type { Engine } from '../../engine/engine.ts';
import { embeddingDevice } from '../../engine/indexing-encoder.ts';
import { BACKEND_CHOICES } from '../../hashing/backends/names.ts';
import { TRAINED_METHODS } from '../../hashing/methods.ts';
import { recall, remember } from '../../library/settings.ts';
import { diskUseOf, problemsOf } from '../../library/summary.ts';
import { bitsSchema, processorSchema, seedSchema } from '../../search/options.ts';
import { UserError } from '../../system/user-error.ts';
import { listFolders } from '../list-folders.ts';
import { body, checked, DONE, fullPath } from './checks.ts';

const FOLLOW_MS = 250;

const flag = z.boolean().optional();
const backend = z.enum(BACKEND_CHOICES).optional();
const namePattern = z
  .string()
  .trim()
  .regex(/^[^/\\]+$/, 'Give a full path, or a pattern for names such as *.gif.');
const exclusions = body({ entries: z.union([z.string().refine(isAbsolute).pipe(fullPath), namePattern]).array() });

/** The library's state, folders, settings and jobs. */
export const libraryRoutes = ({ catalogue, library, upkeep, errands, ...engine }: Engine) => {
  const preferences = () => ({ processor: recall(catalogue, 'processor'), backend: recall(catalogue, 'backend') });
  return new Hono()
    .get('/alive', (c) => c.json(DONE))
    .get('/status', (c) => c.json(engine.status()))
    .get('/problems', (c) => c.json(problemsOf(catalogue)))
    .get('/disk', async (c) => c.json(await diskUseOf(library.folder)))
    .get('/folders', checked('query', z.object({ path: z.string().optional() })), async (c) =>
      c.json(await listFolders(c.req.valid('query').path)),
    )
    .post('/watch', async (c) => c.json((await upkeep.watch(), DONE)))
    .post('/settings', body({ processor: processorSchema.optional(), backend }), (c) => {
      const chosen = { ...preferences(), ...c.req.valid('json') };
      remember(catalogue, 'processor', chosen.processor);
      remember(catalogue, 'backend', chosen.backend);
      return c.json({ ...preferences(), encoder: embeddingDevice(catalogue) });
    })

    .post(
      '/jobs/update',
      body({ folders: fullPath.array(), train: z.boolean().default(true), retry: flag, download: flag }),
      async (c) => c.json(await upkeep.index(c.req.valid('json'))),
    )
    .post('/jobs/remove', body({ folders: fullPath.array() }), async (c) =>
      c.json(await upkeep.removeFolders(c.req.valid('json').folders)),
    )
    .post('/jobs/exclude', exclusions, async (c) => c.json(await upkeep.exclude(c.req.valid('json').entries)))
    .post('/jobs/include', exclusions, async (c) => c.json(await upkeep.include(c.req.valid('json').entries)))
    .post(
      '/jobs/train',
      body({
        method: z.enum(TRAINED_METHODS).optional(),
        bits: bitsSchema.optional(),
        seed: seedSchema.optional(),
        backend,
        activate: flag,
      }),
      (c) => {
        const { method, ...options } = c.req.valid('json');
        return c.json(method === 'adversarial' ? engine.learnKeywords(options) : upkeep.train(options));
      },
    )
    .post('/jobs/model', (c) => c.json(upkeep.prepareModel()))
    .post('/jobs/pause', async (c) => c.json((await upkeep.pause(), DONE)))
    .get('/jobs/:id', async (c) => {
      const id = c.req.param('id');
      const job = (await upkeep.jobs.follow(id, FOLLOW_MS)) ?? (await errands.follow(id, FOLLOW_MS));
      if (!job) throw new UserError('There is no such job.');
      return c.json(job);
    })
    .post('/jobs/:id/cancel', async (c) => {
      for (const jobs of [upkeep.jobs, errands]) await jobs.cancel(c.req.param('id'));
      return c.json(DONE);
    });
};
