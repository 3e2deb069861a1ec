import { z } from 'zod';

export const weight = z.number().min(0);
export const count = z.int().min(1).max(100_000);

/** The settings that every training has. */
export const scheduleSchema = z.strictObject({
  /** Training ends after this many steps or this many epochs, whichever comes first. */
  steps: count,
  epochs: count,
  batchSize: count,
  learningRate: z.number().positive(),
  /** The rate climbs and falls in one cycle, and is not constant. */
  cycle: z.boolean(),
  weightDecay: weight,
});

export type Schedule = z.infer<typeof scheduleSchema>;
