import { isAbsolute, resolve } from 'node:path';
import { zValidator } from '@hono/zod-validator';
import { z } from 'zod';
import { UserError } from '../../system/user-error.ts';

export const checked = <Target extends 'json' | 'query' | 'param', Schema extends z.ZodType>(
  target: Target,
  schema: Schema,
) =>
  zValidator(target, schema, (result) => {
    if (!result.success) throw new UserError(result.error.issues[0]!.message);
  });

/** A JSON body with these keys. */
export const body = <Shape extends z.ZodRawShape>(shape: Shape) => checked('json', z.object(shape));

export const idInPath = checked('param', z.object({ id: z.coerce.number<string>().int() }));

export const photoIds = z.int().array();

export const fullPath = z
  .string()
  .refine(isAbsolute, 'A file or folder must be given by its full path.')
  .transform((path) => resolve(path));

/** The answer of a request that has nothing to say. */
export const DONE = { done: true };
