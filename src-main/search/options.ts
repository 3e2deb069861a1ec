import { z } from 'zod';
import { LIMITS } from '../system/limits.ts';

const wholeNumber = (name: string, least: number, most: number) => {
  const error = `${name} must be a whole number from ${least} to ${most.toLocaleString('en')}.`;
  return z.coerce.number<number | string>({ error }).int({ error }).min(least, { error }).max(most, { error });
};

export const bitsSchema = wholeNumber('The number of bits', 8, 512).multipleOf(
  8,
  'The number of bits must be a multiple of 8.',
);
export const seedSchema = wholeNumber('The seed', 0, 2 ** 32 - 1);
export const countSchema = wholeNumber('The number of results', 1, 10_000_000);

export const RANKS = ['default', 'exact', 'hash'] as const;

export const rankOptionsSchema = z.object({
  top: countSchema.default(30),
  rank: z.enum(RANKS).default('default'),
  /** Which trained codes `hash` ranks by. */
  bits: bitsSchema.optional(),
});

export type RankOptions = z.infer<typeof rankOptionsSchema>;

export const queryTextSchema = z
  .string()
  .max(LIMITS.queryCharacters, 'A search can be at most 2,000 characters long.')
  .trim()
  .min(1, 'Type something to search for.');
