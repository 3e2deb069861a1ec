import { basename } from 'node:path';
import { type ByteSource, openBytes, type PictureSource } from '../byte-source.ts';
import type { Block } from './blocks/block.ts';
import { findBlocks } from './blocks/find-blocks.ts';
import { readExif } from './exif.ts';
import { readIptc } from './iptc.ts';
import { mergeMetadata } from './merge-metadata.ts';
import type { Metadata } from './metadata.ts';
import { reconcile, type Statements } from './reconcile.ts';
import type { Statement } from './statement.ts';

const MOST_BLOCKS = 32;

/** What a picture says of itself. Damaged metadata gives what can be read, and only the system's errors are thrown. */
export async function readMetadata(source: PictureSource | ByteSource): Promise<Metadata> {
  using bytes = openBytes(source);
  const statements: Statements = {};
  try {
    for (const block of findBlocks(bytes).take(MOST_BLOCKS)) {
      const statement = await readBlock(block).catch(passOverDamage);
      if (statement) (statements[block.kind] ??= []).push(statement);
    }
  } catch (error) {
    passOverDamage(error);
  }
  return mergeMetadata(reconcile(statements, bytes.path && basename(bytes.path)), []);
}

function passOverDamage(error: unknown): undefined {
  if ((error as NodeJS.ErrnoException).syscall) throw error;
}

async function readBlock(block: Block): Promise<Statement | undefined> {
  switch (block.kind) {
    case 'exif':
      return readExif(block);
    case 'iptc':
      return readIptc(block.bytes);
    case 'xmp':
      // Most files straight from a camera have none, and need not wait for an XML parser to load.
      return (await import('./xmp.ts')).readXmpPacket(block.bytes);
    case 'text':
      return { fields: {}, titles: [block.title], descriptions: [block.description], keywords: [] };
  }
}
