import { extname } from 'node:path';
import { RAW_NAME } from './picture-checks.ts';

const OTHERS = new Set(['jpg', 'jpeg', 'jpe', 'jfif', 'png', 'webp', 'avif', 'gif', 'tif', 'tiff']);
/** These are listed as skipped, so that nobody wonders where they went. */
const UNDECODED = new Set(['heic', 'heif', 'hif', 'jxl', 'bmp']);

const extensionOf = (name: string) => extname(name).slice(1).toLowerCase();

export function isPictureName(name: string): boolean {
  const extension = extensionOf(name);
  return OTHERS.has(extension) || RAW_NAME.test(name) || UNDECODED.has(extension);
}

export const isCaptionTableName = (name: string): boolean => name.toLowerCase() === 'captions.csv';

export const isTextName = (name: string): boolean => extensionOf(name) === 'txt';

export const withoutExtension = (name: string): string => name.slice(0, name.length - extname(name).length);

/** A name as people compare names: whatever its letter case, Unicode form or kind of slash. */
export const comparableName = (name: string): string => name.normalize().toLowerCase().replaceAll('\\', '/');
