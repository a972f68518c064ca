import { InputError, type Path } from '../../base/errors';

/** Removes the deepest value along `path` that is there, and answers with the way to it. */
function removeAt(json: unknown, [key, ...rest]: Path): Path {
  if (key === undefined || typeof json !== 'object' || !json || !Object.hasOwn(json, key))
    return [];
  const deeper = removeAt((json as Record<string, unknown>)[key], rest);
  if (deeper.length > 0) return [key, ...deeper];
  if (Array.isArray(json)) json.splice(Number(key), 1);
  else Reflect.deleteProperty(json, key);
  return [key];
}

/**
 * Reads what can be read: each value that `read` refuses is left out, and named in `leftOut`.
 * There is no `value` if the fault lies with the whole.
 */
export function salvage<Value>(
  given: unknown,
  read: (json: unknown) => Value,
): { value?: Value; leftOut: string[] } {
  const json: unknown = JSON.parse(JSON.stringify(given ?? null));
  const leftOut: string[] = [];
  for (;;) {
    try {
      return { value: read(json), leftOut };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const removed = removeAt(json, error.path);
      if (removed.length === 0) return { leftOut };
      leftOut.push(removed.join('.'));
    }
  }
}
