import { type ByteSource, openBytes } from './byte-source.ts';
import { readMetadata } from './metadata/read-metadata.ts';
import { isRaw } from './pictures/formats.ts';
import { sniffFormat } from './pictures/sniff-format.ts';

/** Reads a file's metadata and its picture in one opening. A RAW is not decoded, since it may take its twin's picture. */
export async function examineFile<Picture>(path: string, decode: (bytes: ByteSource) => Promise<Picture>) {
  using bytes = openBytes(path);
  const format = sniffFormat(bytes);
  if (!format) return undefined;
  return { format, metadata: await readMetadata(bytes), picture: isRaw(format) ? undefined : await decode(bytes) };
}
