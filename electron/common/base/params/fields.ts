import { InputError, quoted, within } from '../errors';
import { readName } from './param';

/** An object's fields under their proper names, in whatever case they were typed. */
export function readFields<Name extends string>(
  input: unknown,
  names: readonly Name[],
  what: string,
): Partial<Record<Name, unknown>> {
  if (typeof input !== 'object' || input === null || Array.isArray(input)) {
    throw new InputError(`${quoted(input)} should be an object in braces.`);
  }
  const fields: Partial<Record<Name, unknown>> = {};
  for (const [key, value] of Object.entries(input as Record<string, unknown>)) {
    if (value === undefined) continue;
    const name = within(key, () => readName(key, names, what));
    if (name in fields) throw new InputError(`${name} is given twice.`, [key]);
    fields[name] = value;
  }
  return fields;
}

export function readList<Item>(input: unknown, readItem: (item: unknown) => Item): Item[] {
  if (!Array.isArray(input)) throw new InputError(`${quoted(input)} should be a list in brackets.`);
  if (input.length === 0) throw new InputError('The list is empty.');
  return input.map((item: unknown, index) => within(index, () => readItem(item)));
}
