import { basename } from 'node:path';
import { openBytes, type PictureSource } from '../byte-source.ts';
import type { Block } from './blocks/block.ts';
import { findBlocks } from './blocks/find-blocks.ts';
import { readExif } from './exif.ts';
import { readIptc } from './iptc.ts';
import { mergeMetadata } from './merge-metadata.ts';
import type { Metadata } from './metadata.ts';
import { reconcile, type Statements } from './reconcile.ts';
import type { Statement } from './statement.ts';
import { decodeUnlabelled } from './written-text.ts';
import { parseXmp } from './xmp-document.ts';
import { readXmp } from './xmp.ts';

const MOST_BLOCKS = 32;

/** What a picture says of itself. Damaged metadata gives what can be read, and only the system's errors are thrown. */
// eslint-disable-next-line @typescript-eslint/require-await
export async function readMetadata(source: PictureSource): Promise<Metadata> {
  using bytes = openBytes(source);
  const statements: Statements = {};
  try {
    for (const block of findBlocks(bytes).take(MOST_BLOCKS)) {
      const statement = readBlock(block);
      if (statement) (statements[block.kind] ??= []).push(statement);
    }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall) throw error;
  }
  return mergeMetadata(reconcile(statements, typeof source === 'string' ? basename(source) : undefined), []);
}

function readBlock(block: Block): Statement | undefined {
  switch (block.kind) {
    case 'exif':
      return readExif(block);
    case 'iptc':
      return readIptc(block.bytes);
    case 'xmp': {
      const { root } = parseXmp(decodeUnlabelled(block.bytes));
      return root && readXmp(root);
    }
    case 'text':
      return { fields: {}, titles: [block.title], descriptions: [block.description], keywords: [] };
  }
}
