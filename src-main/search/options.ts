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
export const shortlistSchema = wholeNumber('The length of the shortlist', 1, 10_000_000);
export const sideSchema = wholeNumber('The size', 16, 16_384);
export const processorSchema = wholeNumber('The share of the processor', 1, 100);

export const RANKS = ['default', 'exact', 'hash'] as const;
export const SORTS = ['relevance', 'date'] as const;

const rankOptionsSchema = z.object({
  top: countSchema.default(30),
  rank: z.enum(RANKS).default('default'),
  /** Which trained codes `hash` ranks by. */
  bits: bitsSchema.optional(),
  /** How many items `default` picks by their codes, in place of the number that suits the library. */
  shortlist: shortlistSchema.optional(),
});

export type RankOptions = z.infer<typeof rankOptionsSchema>;

const textSchema = z.string().max(LIMITS.queryCharacters, 'A search can be at most 2,000 characters long.');
export const queryTextSchema = textSchema.trim().min(1, 'Type something to search for.');

/** A photo's id, or the embedding of a picture from outside the library. */
const exampleSchema = z.union([z.int(), z.number().array().length(768)]);
export type Example = z.infer<typeof exampleSchema>;
const examplesSchema = exampleSchema.array().max(100, 'A search can have at most 100 examples.').default([]);

export const searchSchema = rankOptionsSchema
  .extend({
    text: textSchema.default(''),
    like: examplesSchema,
    unlike: examplesSchema,
    /** Go on past the relevance cutoff. */
    all: z.boolean().default(false),
    sort: z.enum(SORTS).default('relevance'),
    stacks: z.boolean().default(true),
    /** Words that are not to be taken for a date or a place: any, or those of the parts listed. */
    literal: z.union([z.boolean(), z.string().array()]).default(false),
  })
  .refine(({ text, like }) => text.trim() !== '' || like.length > 0, 'Type something to search for.');

export type SearchRequest = z.infer<typeof searchSchema>;

export const describeSchema = rankOptionsSchema.extend({ example: exampleSchema });
