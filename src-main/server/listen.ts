import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono, type MiddlewareHandler } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';
import type { Engine } from '../engine/engine.ts';
import { packageFile } from '../system/package-file.ts';
import { UserError } from '../system/user-error.ts';
import { apiOf } from './api.ts';

const HEADERS = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'self'"],
    imgSrc: ["'self'", 'blob:'],
    objectSrc: ["'none'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
  strictTransportSecurity: false,
  // A report brings a stricter policy of its own.
  overwrite: false,
});

/**
 * Serves the engine and the interface on loopback. A fresh token is the first part of every path: unlike a cookie,
 * that is not sent to other ports, and unlike a header, it reaches `<img>` requests.
 */
export async function listen(engine: Engine, port = 0): Promise<AsyncDisposable & { url: string }> {
  const server = createServer().listen(port, '127.0.0.1');
  await once(server, 'listening').catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EADDRINUSE' ? new UserError(`Port ${port} is in use. Choose another with --port.`) : error;
  });
  const bound = (server.address() as AddressInfo).port;
  const token = randomBytes(24).toString('base64url');

  const app = new Hono().use(HEADERS, guard(bound, token)).route(`/${token}/api`, apiOf(engine));
  app.get(`/${token}`, (c) => c.redirect(`/${token}/`));
  const root = packageFile('dist', 'renderer');
  if (existsSync(root)) app.get('*', serveStatic({ root, rewriteRequestPath: (path) => path.slice(token.length + 1) }));
  app.notFound((c) => c.json({ error: 'There is nothing at this address.' }, 404));
  app.onError((error, c) => {
    const status = error instanceof HTTPException ? error.status : error instanceof UserError ? 400 : 500;
    return c.json({ error: error.message }, status);
  });
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  server.on('request', (request, response) => void listener(request, response));

  return {
    url: `http://127.0.0.1:${bound}/${token}/`,
    async [Symbol.asyncDispose]() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** Host keeps out a web page whose own name points here, and Origin any other page that knows the address. */
function guard(port: number, token: string): MiddlewareHandler {
  const hosts = [`127.0.0.1:${port}`, `localhost:${port}`];
  return async (c, next) => {
    const [host = '', origin] = [c.req.header('host'), c.req.header('origin')];
    if (!hosts.includes(host) || (origin !== undefined && origin !== `http://${host}`)) {
      throw new HTTPException(403, { message: 'Hashlight answers only its own window.' });
    }
    const given = Buffer.from(c.req.path.split('/')[1] ?? '');
    if (given.length !== token.length || !timingSafeEqual(given, Buffer.from(token))) {
      throw new HTTPException(401, { message: 'Use the whole address that Hashlight printed when it started.' });
    }
    await next();
    // A browser's cache would keep private thumbnails on disk, outside the library.
    c.header('cache-control', 'no-store');
  };
}
