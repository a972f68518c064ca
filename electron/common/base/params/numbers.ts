/** Numbers as people type them. Whatever could mean two things is refused, never guessed at. */
import { InputError, quoted } from '../errors';

const SUFFIXES: Record<string, bigint> = {
  '': 1n,
  k: 10n ** 3n,
  m: 10n ** 6n,
  g: 10n ** 9n,
  t: 10n ** 12n,
  ki: 2n ** 10n,
  mi: 2n ** 20n,
  gi: 2n ** 30n,
  ti: 2n ** 40n,
};
/** Far beyond every limit, and small enough to compute at once. */
const LARGEST_EXPONENT = 400;

/** Folds full-width digits, odd spaces and typographic signs into ASCII. 2²⁰ becomes 2^20. */
export const plainText = (text: string): string =>
  text
    .replace(/[⁰¹²³⁴-⁹]+/g, '^$&')
    .normalize('NFKC')
    .replace(/[−–]/g, '-')
    .replace(/\s+/g, ' ')
    .trim();

const ambiguous = (text: string, a: string, b: string): InputError =>
  new InputError(`${quoted(text)} could mean ${a} or ${b}. Write the one you mean.`);

function withoutSeparators(digits: string, text: string): string {
  if (/^[1-9]\d{0,2}\.\d{3}$/.test(digits)) {
    throw ambiguous(text, String(Number(digits)), digits.replace('.', ''));
  }
  const grouped = /^[1-9]\d{0,2}([,. _'’])\d{3}(\1\d{3})*$/.test(digits);
  return grouped ? digits.replace(/\D/g, '') : digits;
}

function power(base: string, exponent: string, text: string): bigint {
  if (Number(exponent) > LARGEST_EXPONENT) throw new InputError(`${quoted(text)} is too large.`);
  return BigInt(base) ** BigInt(exponent);
}

function magnitude(unsigned: string, text: string): bigint {
  if (/^0x[\da-f]+$/.test(unsigned)) return BigInt(unsigned);
  const [, base, exponent] = /^(\d{1,20}) ?(?:\^|\*\*) ?(\d+)$/.exec(unsigned) ?? [];
  if (base && exponent) return power(base, exponent, text);

  const parts = /^(\d+)(?:\.(\d+))?(?:e([+-]?)(\d+))? ?([kmgt]i?)?$/.exec(
    withoutSeparators(unsigned, text),
  );
  if (!parts) {
    throw new InputError(
      /^\d+,\d/.test(unsigned)
        ? `${quoted(text)} is ambiguous: a comma may only separate thousands, as in 1,500.`
        : `${quoted(text)} is not a number. Try 1000, 1e6, 2^20 or 10M.`,
    );
  }
  const [, whole = '', fraction = '', sign, tens = '0', suffix = ''] = parts;
  const scale = power('10', tens, text);
  const top = BigInt(whole + fraction) * (SUFFIXES[suffix] ?? 1n) * (sign === '-' ? 1n : scale);
  const bottom = 10n ** BigInt(fraction.length) * (sign === '-' ? scale : 1n);
  if (top % bottom !== 0n) throw new InputError(`${quoted(text)} is not a whole number.`);
  return top / bottom;
}

/** Exact at any size, since a seed has 64 bits. */
export function readWhole(input: unknown): bigint {
  if (typeof input === 'number') {
    if (!Number.isInteger(input)) throw new InputError(`${input} is not a whole number.`);
    return BigInt(input);
  }
  if (typeof input !== 'string' || input.length > 200) {
    throw new InputError(`${quoted(input)} is not a number.`);
  }
  const text = plainText(input).toLowerCase();
  if (text === '') throw new InputError('A number is needed.');
  const size = magnitude(text.replace(/^[+-] ?/, ''), input);
  return text.startsWith('-') ? -size : size;
}

export function readReal(input: unknown): number {
  const text = typeof input === 'string' ? plainText(input) : '';
  const typed = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : NaN;
  const value = typeof input === 'number' ? input : typed;
  if (Number.isNaN(value)) throw new InputError(`${quoted(input)} is not a number.`);
  return value + 0; // JSON cannot keep a negative zero.
}

/** The one or two sides of `32`, `32x8`, `32×8` or `32, 8`. */
export function sidesOf(input: string): string[] {
  const text = plainText(input).replace(/^[[(](.*)[\])]$/, '$1');
  const crossed = text.split(/[x×]|(?<!\*)\*(?!\*)/i);
  if (crossed.length > 1) return crossed;
  const [, left, gap, right] = /^(\d+)(, ?| )([1-9]\d*)$/.exec(text) ?? [];
  if (!left || !right) return [text];
  if (left.length <= 3 && right.length === 3 && gap !== ', ') {
    throw ambiguous(input, left + right, `${left}x${right}`);
  }
  return [left, right];
}
