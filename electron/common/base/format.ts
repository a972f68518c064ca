/** How numbers are written everywhere: with units, and to three significant digits. */

const WHOLE = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });
const THREE_DIGITS = new Intl.NumberFormat('en-US', {
  minimumSignificantDigits: 3,
  maximumSignificantDigits: 3,
});

export const count = (value: number | bigint): string => WHOLE.format(value);

export const plural = (amount: number, noun: string): string =>
  `${count(amount)} ${noun}${amount === 1 ? '' : 's'}`;

export function digits(value: number): string {
  const size = Math.abs(value);
  if (value === 0 || !Number.isFinite(value)) return String(value);
  return size < 1e-5 || size >= 1e7 ? value.toExponential(2) : THREE_DIGITS.format(value);
}

/** The value in the largest of `units`, each `step` times the last, that keeps it above one. */
function inUnits(value: number, step: number, units: string[]): [number, string] {
  let index = 0;
  for (; index < units.length - 1 && Math.abs(value) >= 999.5; index++) value /= step;
  return [value, units[index] ?? ''];
}

/** Axis ticks are round numbers, and look cluttered with trailing zeros. `fine` ones lie close together. */
export type Precision = 'measured' | 'round' | 'fine';
const written = (value: number, precision: Precision): string =>
  precision === 'measured'
    ? digits(value)
    : String(Number(value.toPrecision(precision === 'fine' ? 6 : 3)));

export function duration(ms: number, precision: Precision = 'measured'): string {
  if (ms === 0) return '0';
  const [value, unit] = inUnits(ms * 1e6, 1000, ['ns', 'µs', 'ms', 's']);
  return `${written(value, precision)} ${unit}`;
}

export function bytes(amount: number, precision: Precision = 'measured'): string {
  const [value, unit] = inUnits(amount, 1024, ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB', 'EiB']);
  return `${unit === 'B' ? count(value) : written(value, precision)} ${unit}`;
}

/** A unit that starts with a space, such as " samples/s", stands apart from its prefix. */
export function prefixed(amount: number, unit: string, precision: Precision = 'measured'): string {
  const [value, prefix] = inUnits(amount, 1000, ['', 'k', 'M', 'G', 'T', 'P']);
  return `${written(value, precision)} ${(prefix + unit).trim()}`.trim();
}

export const times = (ratio: number, precision: Precision = 'measured'): string =>
  `${written(ratio, precision)}×`;

export function percent(share: number): string {
  const value = share * 100;
  return `${value >= 9.95 || value === 0 ? count(value) : Number(value.toPrecision(2))}%`;
}

export const shape = ([x, y]: readonly [number, number]): string => `${x}×${y}`;

export const list = (items: readonly string[], type: 'and' | 'or' = 'and'): string =>
  new Intl.ListFormat('en-GB', { type: type === 'or' ? 'disjunction' : 'conjunction' }).format(
    items,
  );

/** The second "Matrix add" in a list becomes "Matrix add (2)". */
export const numbered = (names: string[]): string[] =>
  names.map((name, index) => {
    const earlier = names.slice(0, index).filter((other) => other === name).length;
    return earlier > 0 ? `${name} (${earlier + 1})` : name;
  });
