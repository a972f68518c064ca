/** Groups in the order of their first members. */
export function groupBy<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => string,
): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export const unique = <Item>(items: readonly Item[]): Item[] => [...new Set(items)];

export const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

export function leastBy<Item>(
  items: readonly Item[],
  measure: (item: Item) => number,
): Item | undefined {
  let best: Item | undefined;
  for (const item of items) if (best === undefined || measure(item) < measure(best)) best = item;
  return best;
}

export const clamp = (value: number, low: number, high: number): number =>
  Math.min(Math.max(value, low), high);

export const sameJson = (a: unknown, b: unknown): boolean =>
  JSON.stringify(a) === JSON.stringify(b);

export const doublings = (from: number, to: number, factor = 2): number[] =>
  from > to ? [] : [from, ...doublings(from * factor, to, factor)];
