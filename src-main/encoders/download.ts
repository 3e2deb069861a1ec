import { createWriteStream } from 'node:fs';
import { rename, rm, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { sha256OfFile } from '../system/sha256.ts';
import { messageOf, UserError } from '../system/user-error.ts';

export interface Download {
  url: string;
  file: string;
  bytes: number;
  sha256: string;
}

const sizeOf = async (file: string) => (await stat(file).catch(() => undefined))?.size ?? 0;

export const isIntact = async ({ file, bytes, sha256 }: Download): Promise<boolean> =>
  (await sizeOf(file)) === bytes && (await sha256OfFile(file)) === sha256;

/** Fetches a file, going on from whatever an earlier try left. It gets its name only once its checksum is right. */
export async function download(wanted: Download, onBytes: (bytes: number) => void, signal: AbortSignal) {
  const partial = `${wanted.file}.part`;
  let furthest = await sizeOf(partial);
  while (furthest < wanted.bytes) {
    const failure = await fetchRest(wanted.url, partial, onBytes, signal).then(
      () => 'the connection closed early',
      (error: unknown) => messageOf((error as Error).cause ?? error),
    );
    signal.throwIfAborted();
    // A broken connection is tried again for as long as each try gets further.
    const reached = await sizeOf(partial);
    if (reached <= furthest) {
      throw new UserError(
        `Could not download ${wanted.url} (${failure}). Check the connection and try again, ` +
          'or copy the model folder from another computer.',
      );
    }
    furthest = reached;
  }
  if (!(await isIntact({ ...wanted, file: partial }))) {
    await rm(partial);
    throw new UserError(`${wanted.url} arrived damaged: its checksum is wrong. Try again.`);
  }
  await rename(partial, wanted.file);
}

async function fetchRest(url: string, partial: string, onBytes: (bytes: number) => void, signal: AbortSignal) {
  const kept = await sizeOf(partial);
  const response = await fetch(url, { signal, headers: kept > 0 ? { range: `bytes=${kept}-` } : {} });
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  // A server may ignore the range and send everything.
  const resumed = response.status === 206;
  let bytes = resumed ? kept : 0;
  await pipeline(
    response.body,
    async function* (chunks: AsyncIterable<Uint8Array>) {
      for await (const chunk of chunks) {
        onBytes((bytes += chunk.length));
        yield chunk;
      }
    },
    createWriteStream(partial, { flags: resumed ? 'a' : 'w' }),
  );
}
