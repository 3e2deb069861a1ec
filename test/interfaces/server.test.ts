import { once } from 'node:events';
import { statSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { serve } from '../support/command.ts';
import { temporaryFolder } from '../support/files.ts';

const library = temporaryFolder();
let server, address;
beforeAll(async () => (address = new URL((server = await serve(library)).url)));
afterAll(() => server.kill());

async function statusOf(path, headers = {}, method = 'GET') {
  const sent = request({ host: address.hostname, port: address.port, path, headers, method });
  sent.flushHeaders();
  const [response] = await once(sent, 'response');
  sent.destroy();
  return response.statusCode;
}

test('it listens on loopback, and answers nothing without the token', async () => {
  expect(address.hostname).toBe('127.0.0.1');
  expect(await statusOf(`${address.pathname}api/status`)).toBe(200);
  for (const path of ['/', '/api/status', `/${'x'.repeat(32)}/api/status`]) expect(await statusOf(path)).toBe(401);
});

test('it refuses another Host or Origin, token or not', async () => {
  const path = `${address.pathname}api/status`;
  expect(await statusOf(path, { host: `photos.example:${address.port}` })).toBe(403);
  expect(await statusOf(path, { origin: 'http://photos.example' })).toBe(403);
  expect(await statusOf(path, { origin: address.origin })).toBe(200);
});

test('it serves no file by its path', async () => {
  expect(await statusOf(`${address.pathname}..%2f..%2fpackage.json`)).toBe(404);
  expect(await statusOf(`${address.pathname}api/photos/..%2f..%2fpackage.json/preview`)).toBe(400);
});

test('a picture over 256 MB is refused before it is sent', async () => {
  expect(await statusOf(`${address.pathname}api/examples`, { 'content-length': 2 ** 28 + 1 }, 'POST')).toBe(413);
});

test('a search over 2,000 characters is refused', async () => {
  const init = {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ text: 'x'.repeat(2001) }),
  };
  expect(await (await fetch(`${address}api/search`, init)).json()).toEqual({
    error: expect.stringMatching(/2,000 characters/),
  });
});

test('only its user can read the library', () => {
  const modes = ['', 'catalogue.sqlite', 'thumbnails.sqlite', 'vectors', 'engine-address'].map(
    (name) => statSync(join(library, name)).mode,
  );
  expect(modes.map((mode) => mode & 0o077)).toEqual([0, 0, 0, 0, 0]);
});

test('the page may load from the engine alone, and is not cached', async () => {
  const { headers, ok } = await fetch(address);
  expect(ok).toBe(true);
  expect(headers.get('content-security-policy')).toMatch(/^default-src 'self';/);
  expect([headers.get('cache-control'), headers.get('referrer-policy')]).toEqual(['no-store', 'no-referrer']);
});

test('each launch has a new token', async () => {
  await server.kill();
  server = await serve(library);
  expect(new URL(server.url).pathname).not.toBe(address.pathname);
});
