import { Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import type { Engine } from '../engine/engine.ts';
import { LIMITS, PICTURE_TOO_LARGE } from '../system/limits.ts';
import { exportRoutes } from './routes/export-routes.ts';
import { groupRoutes } from './routes/group-routes.ts';
import { keptRoutes } from './routes/kept-routes.ts';
import { libraryRoutes } from './routes/library-routes.ts';
import { photoRoutes } from './routes/photo-routes.ts';
import { searchRoutes } from './routes/search-routes.ts';
import { studyRoutes } from './routes/study-routes.ts';

const limitTo = (maxSize: number, error: string) => bodyLimit({ maxSize, onError: (c) => c.json({ error }, 413) });

/** The usual limit has room for the ids of a few million photos. */
const USUAL_LIMIT = limitTo(32 * 2 ** 20, 'The request is too large.');
const OWN_LIMITS = new Map([
  ['examples', limitTo(LIMITS.droppedPictureBytes, PICTURE_TOO_LARGE)],
  ['restore', limitTo(LIMITS.backupBytes, 'A backup can be at most 256 MB.')],
]);
const withinLimits: MiddlewareHandler = (c, next) =>
  (OWN_LIMITS.get(c.req.path.split('/').at(-1)!) ?? USUAL_LIMIT)(c, next);

/** The engine over HTTP. The window and the command line both take their types from these routes. */
export const apiOf = (engine: Engine) =>
  new Hono()
    .use(withinLimits)
    .route('/', libraryRoutes(engine))
    .route('/', searchRoutes(engine))
    .route('/', photoRoutes(engine))
    .route('/', groupRoutes(engine))
    .route('/', studyRoutes(engine))
    .route('/', keptRoutes(engine))
    .route('/', exportRoutes(engine));

export type Api = ReturnType<typeof apiOf>;
