import type { z } from 'zod';
import { InputError, type Path } from './errors';
import { plural } from './format';

/** Zod's own words for a length are a programmer's. */
function lengthMessage(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code !== 'too_big' || !['string', 'array'].includes(issue.origin)) return undefined;
  const { length } = issue.input as { length: number };
  const unit = issue.origin === 'string' ? 'character' : 'item';
  return `It has ${plural(length, unit)}, and the limit is ${plural(Number(issue.maximum), unit)}`;
}

export function readBySchema<Value>(schema: z.ZodType<Value>, json: unknown): Value {
  const parsed = schema.safeParse(json, { error: lengthMessage });
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const path = issue?.path as Path;
  if (issue?.code === 'unrecognized_keys')
    throw new InputError('There is no such key. Is it misspelt?', [
      ...path,
      ...issue.keys.slice(0, 1),
    ]);
  const { message = 'It is not valid' } =
    (issue?.code === 'invalid_key' ? issue.issues[0] : issue) ?? {};
  throw new InputError(`${message}.`, path);
}
