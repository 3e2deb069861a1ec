import { folded } from './tokens.ts';

const HISSING = /(s|x|z|ch|sh)$/;

/** Words, and the same with an English plural or without one. A stemmer would take Simone for Simon, and Julie for July. */
export function spellingsOf(text: string): string[] {
  const word = folded(text);
  if (!/[a-z]{3}$/.test(word) || word === 'news') return [word];
  const plural = word.replace(/(?<![aeiou])y$/, 'ie') + (HISSING.test(word) ? 'es' : 's');
  const singulars = [
    word.replace(/(?<!s)s$/, ''),
    word.replace(/ies$/, 'y'),
    word.replace(/(?<=s|x|z|ch|sh|o)es$/, ''),
  ];
  return [...new Set([word, plural, ...singulars])].filter((spelling) => spelling !== 'news');
}
