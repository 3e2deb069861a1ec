import { InvalidArgumentError } from '@commander-js/extra-typings';
import type { z } from 'zod';
import { type Settings, settingsSchema } from '../hashing/ucgkanh/settings.ts';

export const parsedBy =
  <Value>(schema: z.ZodType<Value>) =>
  (written: unknown): Value => {
    const result = schema.safeParse(written);
    if (!result.success) throw new InvalidArgumentError(result.error.issues[0]!.message);
    return result.data;
  };

/** Values with commas between, in any letter case. */
export const listOf =
  <Value>(schema: z.ZodType<Value>) =>
  (written: string): Value[] => {
    const parts = written
      .toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean);
    if (parts.length === 0) throw new InvalidArgumentError('It needs at least one value.');
    return [...new Set(parts.map(parsedBy(schema)))];
  };

const changeSchema = settingsSchema.omit({ bits: true }).partial();

/** Adds `name=value` to the settings so far. The value is JSON, or else a word. */
export function withSetting(written: string, settings: Partial<Settings>): Partial<Settings> {
  const [, name = '', value = ''] = /^(\w+)=(.+)$/.exec(written) ?? [];
  const names = Object.keys(changeSchema.shape);
  if (!names.includes(name))
    throw new InvalidArgumentError(`Write NAME=VALUE, where NAME is one of ${names.join(', ')}.`);
  let parsed: unknown = value;
  try {
    parsed = JSON.parse(value);
  } catch {
    // It is a word, such as gcn.
  }
  return { ...settings, ...parsedBy(changeSchema)({ [name]: parsed }) };
}
