import { UserError } from '../../system/user-error.ts';

/** Keyboards and languages pair these marks in every way, so any closes any. */
const MARKS = '"“”„‟«»';
const DOUBLE = new RegExp(`^[${MARKS}]([^${MARKS}]*)[${MARKS}]`);
/** A mark within a word is an apostrophe. */
const SINGLE = /^['‘’](.*?)['‘’](?![\p{L}\d])/su;

export interface Quotation {
  text: string;
  /** With its marks. */
  length: number;
}

export const tidy = (text: string): string => text.replace(/\s+/g, ' ').trim();

export const hasWords = (text: string): boolean => /[\p{L}\p{N}\p{So}]/u.test(text);

/** The phrase with which a text begins. Marks that stand apart from their words, or close nothing, are punctuation. */
export function phraseAt(text: string): Quotation | undefined {
  const [typed, inner = ''] = DOUBLE.exec(text) ?? [];
  const isPhrase = typed && hasWords(inner) && (inner === inner.trim() || typed.startsWith('«'));
  return isPhrase ? { text: tidy(inner), length: typed.length } : undefined;
}

/** How much of a text's start is in quotation marks, phrase or not. */
export const quotedLength = (text: string): number => DOUBLE.exec(text)?.[0].length ?? 0;

/** The quoted value with which a text begins, after a filter's colon or a minus. */
export function quotedValueAt(text: string): Quotation | undefined {
  const [typed, inner = ''] = DOUBLE.exec(text) ?? SINGLE.exec(text) ?? [];
  if (typed) return { text: tidy(inner), length: typed.length };
  if (!text || !`${MARKS}'‘`.includes(text[0]!)) return undefined;
  throw new UserError(`The quotation mark in ${text.split(/\s/, 1)[0]} is never closed.`);
}
