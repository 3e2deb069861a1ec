import { hash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, symlinkSync, mkdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { download } from '../../src-main/encoders/download.ts';
import { isModelReady, prepareModel } from '../../src-main/encoders/model-folder.ts';
import { MODEL, quietly } from '../support/engine.ts';
import { temporaryFolder, write } from '../support/files.ts';

const content = randomBytes(300_000);

/** A server on loopback. `respond` is given the offset asked for. */
async function hub(respond) {
  const offsets = [];
  const server = createServer((request, response) => {
    offsets.push(Number(request.headers.range?.match(/\d+/)[0] ?? 0));
    respond(response, offsets.at(-1));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  const wanted = {
    url,
    file: join(temporaryFolder(), 'model'),
    bytes: content.length,
    sha256: hash('sha256', content),
  };
  const progress = [];
  return {
    ...wanted,
    offsets,
    progress,
    fetch: () => download(wanted, (bytes) => progress.push(bytes), quietly.signal),
  };
}

test('a download that keeps breaking goes on from where it was', async () => {
  const { fetch, file, offsets, progress } = await hub((response, offset) => {
    response.writeHead(offset ? 206 : 200, { 'content-length': content.length - offset });
    response.write(content.subarray(offset, offset + 100_000), () => setTimeout(() => response.destroy(), 200));
  });
  await fetch();
  expect(readFileSync(file).equals(content)).toBe(true);
  expect(offsets.length).toBeGreaterThan(2);
  expect(new Set(offsets).size).toBe(offsets.length);
  expect(progress.at(-1)).toBe(content.length);
});

test('a server that ignores the range still gives a whole file', async () => {
  const { fetch, file, offsets } = await hub((response) => response.end(content));
  write(`${file}.part`, content.subarray(0, 1000));
  await fetch();
  expect(offsets).toEqual([1000]);
  expect(readFileSync(file).equals(content)).toBe(true);
});

test('a file with the wrong checksum is thrown away', async () => {
  const { fetch, file } = await hub((response) => response.end(Buffer.alloc(content.length)));
  await expect(fetch()).rejects.toThrow(/checksum/);
  expect([file, `${file}.part`].filter(existsSync)).toEqual([]);
});

test('a refusal says what to do, and keeps what had arrived', async () => {
  const { fetch, file } = await hub((response) => response.writeHead(503).end());
  write(`${file}.part`, content.subarray(0, 1000));
  await expect(fetch()).rejects.toThrow(/503.*copy the model folder/);
  expect(readFileSync(`${file}.part`).length).toBe(1000);
});

const isBuilt = (name) => /\.(onnx|weights)$/.test(name);

test.for([
  ['the built towers', (name) => !name.endsWith('.safetensors')],
  ["the publisher's files", (name) => !isBuilt(name)],
])('a model folder copied with only %s needs no request', async ([, isCopied], { skip }) => {
  skip(!existsSync(join(MODEL, 'model.safetensors')), 'the model folder has no checkpoint');
  const { url, offsets } = await hub((response) => response.writeHead(404).end());
  vi.stubEnv('HF_ENDPOINT', url);
  const copy = join(temporaryFolder(), 'copy');
  mkdirSync(copy);
  for (const name of readdirSync(MODEL).filter(isCopied)) symlinkSync(join(MODEL, name), join(copy, name));
  await prepareModel(copy, quietly);
  expect(offsets).toEqual([]);
  expect(isModelReady(copy)).toBe(true);
  for (const name of readdirSync(copy).filter(isBuilt)) {
    expect(readFileSync(join(copy, name)).equals(readFileSync(join(MODEL, name)))).toBe(true);
  }
});
