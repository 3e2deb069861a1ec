/** Letters that do not come apart into a plain letter and an accent. */
const PLAIN: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ı: 'i',
  ς: 'σ',
};

/** Scripts that put no spaces between words. Each of their characters is a token, and a word is a row of them. */
const UNSPACED = String.raw`[\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;
const TOKEN = new RegExp(String.raw`[${UNSPACED}&&\p{L}]\p{M}*|\p{L}[[\p{L}\p{M}]--${UNSPACED}]*|\p{N}+`, 'gv');

/** A text as the word index sees it: `Zoë's DSC_4471` is `zoe`, `dsc` and `4471`. */
export const tokensOf = (text: string): string[] =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/(?<=[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Hebrew}\p{sc=Arabic}])\p{M}+/gu, '')
    .replace(/[ßæœøłđðþıς]/g, (letter) => PLAIN[letter]!)
    .replace(/(?<=\p{L})['’]s\b|(?<=\d)\.0(?!\d)/gu, '')
    .normalize()
    .match(TOKEN) ?? [];

export const folded = (text: string): string => tokensOf(text).join(' ');
