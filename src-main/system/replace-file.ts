import { randomUUID } from 'node:crypto';
import { rename, rm, writeFile } from 'node:fs/promises';

/** Writes a file so that a reader, or a crash, finds either all of it or what was there before. */
export async function replaceFile(
  file: string,
  data: string | NodeJS.ArrayBufferView | Uint8Array[],
  mode?: number,
): Promise<void> {
  const draft = `${file}.${randomUUID()}.part`;
  try {
    await writeFile(draft, data, { mode, flush: true });
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}
