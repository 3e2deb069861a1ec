import { isUtf8 } from 'node:buffer';
import { LIMITS } from '../../system/limits.ts';

/** EXIF and IPTC seldom name their character set. The Metadata Working Group's rule: UTF-8 if valid, else Western. */
export const decodeUnlabelled = (bytes: Buffer): string =>
  isUtf8(bytes) ? bytes.toString() : new TextDecoder('windows-1252').decode(bytes);

/** The longest start of a text that fits in so many bytes of UTF-8. */
export function cutToBytes(text: string, most: number): string {
  if (Buffer.byteLength(text) <= most) return text;
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(most)).read);
}

/** A text with its lines but no other control characters, cut at the limit of a caption. Nothing if it is blank. */
export function tidyText(written: string | undefined): string | undefined {
  if (!written) return undefined;
  const text = cutToBytes(written.normalize(), LIMITS.captionBytes).replace(/\r\n?/g, '\n');
  return text.replace(/[^\P{Cc}\n]/gu, ' ').trim() || undefined;
}

export const oneLine = (written: string | undefined): string | undefined => tidyText(written)?.replace(/\s+/g, ' ');

/** Equal for texts that differ only in letter case, spacing or Unicode form. */
export const comparableText = (text: string): string => oneLine(text)?.toLowerCase() ?? '';
