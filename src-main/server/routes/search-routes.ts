import { Hono } from 'hono';
import { z } from 'zod';
import type { Engine } from '../../engine/engine.ts';
import { remember } from '../../library/settings.ts';
import { describeSchema, queryTextSchema, searchSchema } from '../../search/options.ts';
import { rememberSearch, suggest } from '../../search/suggestions.ts';
import { LIMITS } from '../../system/limits.ts';
import { body, checked, DONE } from './checks.ts';

export const searchRoutes = ({ catalogue, searcher, describer, ...engine }: Engine) =>
  new Hono()
    .post('/search', checked('json', searchSchema), async (c) => c.json(await searcher.findPhotos(c.req.valid('json'))))
    .post('/describe', checked('json', describeSchema), async (c) => {
      const { example, ...options } = c.req.valid('json');
      return c.json(await describer.describe(example, options));
    })
    // From a picture's bytes to an example, which the two routes above take.
    .post('/examples', async (c) => c.json([...(await engine.embedPicture(new Uint8Array(await c.req.arrayBuffer())))]))
    .post('/suggestions', body({ typed: z.string().max(LIMITS.queryCharacters) }), async (c) =>
      c.json(await suggest(catalogue, c.req.valid('json').typed)),
    )
    .post('/history', body({ text: queryTextSchema }), (c) =>
      c.json((rememberSearch(catalogue, c.req.valid('json').text), DONE)),
    )
    .delete('/history', (c) => c.json((remember(catalogue, 'history', []), DONE)));
