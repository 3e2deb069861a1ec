import type { Levels } from '../encoders/closeness.ts';
import type { Catalogue } from '../library/catalogue.ts';
import { sentenceScore } from '../library/sentence-score.ts';
import { recall } from '../library/settings.ts';

// Every score is on one scale, with the relevance cutoff at 0. docs/ranking.md gives the reasons for the constants.

export type Standing = Levels & { lift: number };

/** How well a word or two fit a picture, in deviations of its scores on the vocabulary. A rare word needs more evidence. */
export const keywordScore = (cosine: number, { mean, spread, hub }: Levels, rarity: number): number =>
  (cosine - 0.75 * mean - 0.25 * hub) / spread - 2.1 - 0.05 * (Math.min(rarity, 16) - 12);

/** From this many words on, a text is a sentence. Up to two, it is keywords. */
export const SENTENCE_WORDS = 6;

export function textScore(
  cosine: number,
  picture: Standing,
  { words, rarity }: { words: number; rarity: number },
): number {
  const share = Math.min(1, Math.max(0, (words - 2) / (SENTENCE_WORDS - 2)));
  return (
    (1 - share) * keywordScore(cosine, picture, rarity) + share * sentenceScore(cosine, picture.hub + picture.lift)
  );
}

export const likenessScore = (cosine: number): number => (cosine - 0.7) / 0.06;

/** What it costs a picture to score this on something that is not wanted. */
export const penaltyFor = (score: number): number => Math.max(0, score + 0.5);

/** In the order of the ids. A picture that has just left the library has none. */
export function standingsOf(catalogue: Catalogue, pictureIds: number[]): (Standing | undefined)[] {
  const { agreement, meanLift } = recall(catalogue, 'lessons');
  const rows = catalogue.json<[mean: number, spread: number, hub: number | null, lift: number | null][]>`
    SELECT json_group_array(json_array(mean, spread, hub, lift))
    FROM json_each(${JSON.stringify(pictureIds)}) AS wanted LEFT JOIN pictures ON pictures.id = wanted.value`;
  return rows.map(([mean, spread, hub, lift]) =>
    hub === null ? undefined : { mean, spread, hub, lift: agreement * ((lift ?? meanLift) - meanLift) },
  );
}

/** From captions' cosines to a picture. One that fits any photo says less of this one. */
export function captionScores(catalogue: Catalogue, textIds: number[], cosines: number[]): number[] {
  const levels = catalogue.json<number[]>`
    SELECT json_group_array(coalesce(level, ${recall(catalogue, 'lessons').meanLevel}))
    FROM json_each(${JSON.stringify(textIds)}) AS wanted LEFT JOIN texts ON texts.id = wanted.value`;
  return cosines.map((cosine, index) => cosine - 0.5 * levels[index]!);
}
