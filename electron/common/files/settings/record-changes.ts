/** How a record differs from what it was, so that a page can send only what it changed. */
import { z } from 'zod';
import { sameJson, unique } from '../../base/collections';

/** A change without a value removes its key. */
export type RecordChanges<Value> = { key: string; value?: Value }[];

export const recordChangesSchema = <Value>(value: z.ZodType<Value>) =>
  z.array(z.object({ key: z.string(), value: value.optional() })).optional();

export const changesBetween = <Value>(
  before: Record<string, Value> = {},
  now: Record<string, Value> = {},
): RecordChanges<Value> =>
  unique([...Object.keys(before), ...Object.keys(now)])
    .filter((key) => before[key] !== now[key] && !sameJson(before[key], now[key]))
    .map((key) => ({ key, value: now[key] }));

export function withChanges<Value>(
  record: Record<string, Value> = {},
  changes: RecordChanges<Value> = [],
): Record<string, Value> {
  const changed = new Map(Object.entries(record));
  for (const { key, value } of changes) {
    if (value === undefined) changed.delete(key);
    else changed.set(key, value);
  }
  return Object.fromEntries(changed);
}
