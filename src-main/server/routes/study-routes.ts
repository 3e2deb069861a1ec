import { Hono } from 'hono';
import { z } from 'zod';
import type { Engine } from '../../engine/engine.ts';
import { METHODS } from '../../lab/plan.ts';
import type { Evaluations } from '../../search/evaluations.ts';
import { bitsSchema, describeSchema, queryTextSchema } from '../../search/options.ts';
import { body, checked } from './checks.ts';

/** A report has its styles and pictures within it. It may run nothing and fetch nothing, and only our page may frame it. */
const REPORT_HEADERS = {
  'content-type': 'text/html; charset=utf-8',
  'content-security-policy':
    "sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; frame-ancestors 'self'",
};

const studyBody = body({
  run: z.string().optional(),
  method: z.enum(METHODS),
  bits: bitsSchema,
  rank: z.enum(['hash', 'exact']),
  query: z.union([z.object({ text: queryTextSchema }), z.object({ picture: describeSchema.shape.example })]),
});
const pairInPath = checked('param', z.object({ run: z.string(), pair: z.coerce.number<string>().int() }));

/** The paper's case study, on the library and on its evaluation runs. TF.js and the lab are loaded when it is opened. */
export function studyRoutes(engine: Engine) {
  const { encoder } = engine;
  let opened: Promise<Evaluations> | undefined;
  const evaluations = () =>
    (opened ??= import('../../search/evaluations.ts').then(
      ({ Evaluations }) => new Evaluations(engine.library.folder, engine.model, encoder),
    ));

  return new Hono()
    .get('/study', async (c) => {
      const runs = await (await evaluations()).list();
      return c.json({ runs, paperQueries: (await import('../../lab/case-study.ts')).PAPER_QUERIES });
    })
    .post('/study', studyBody, async (c) => {
      const { run, ...request } = c.req.valid('json');
      if (run !== undefined) return c.json(await (await evaluations()).study(run, request, c.req.raw.signal));
      return c.json(await (await import('../../search/library-study.ts')).studyLibrary(engine, encoder, request));
    })
    .post('/study/queries', body({ run: z.string(), positions: z.int().array().max(100) }), async (c) => {
      const { run, positions } = c.req.valid('json');
      return c.json(await (await evaluations()).queries(run, positions));
    })
    .get('/runs/:run/pictures/:pair', pairInPath, async (c) => {
      const { run, pair } = c.req.valid('param');
      const jpeg = await (await evaluations()).thumbnail(run, pair);
      return jpeg ? c.body(jpeg as Uint8Array<ArrayBuffer>, 200, { 'content-type': 'image/jpeg' }) : c.body(null, 204);
    })
    .get('/runs/:run/report', async (c) => {
      const page = await (await evaluations()).report(c.req.param('run'));
      return c.body(page, 200, REPORT_HEADERS);
    });
}
