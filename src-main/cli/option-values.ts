import { InvalidArgumentError, Option } from '@commander-js/extra-typings';
import type { z } from 'zod';
import { adversarialSchema } from '../hashing/adversarial/settings.ts';
import { BACKEND_CHOICES } from '../hashing/backends/names.ts';
import { settingsSchema } from '../hashing/ucgkanh/settings.ts';
import type { Changes } from '../lab/plan.ts';
import { bitsSchema } from '../search/options.ts';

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

/** For an option that may be repeated. */
export const oneMore = (value: string, earlier: string[]): string[] => [...earlier, value];

export const bitsOption = (meaning: string) => new Option('--bits <n>', meaning).argParser(parsedBy(bitsSchema));

export const backendOption = () =>
  new Option('--backend <name>', 'where training runs; auto is the fastest that works').choices(BACKEND_CHOICES);

const changeSchema = settingsSchema.extend(adversarialSchema.shape).omit({ bits: true }).partial();

/** Adds `name=value` to the settings so far. The value is JSON, or else a word. */
export function withSetting(written: string, settings: Changes): Changes {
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
