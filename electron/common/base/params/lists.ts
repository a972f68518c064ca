/** Several values in one line of text, as a sweep takes them. */
import { InputError, quoted } from '../errors';
import { plainText } from './numbers';

/** No value is written 024, so in 1,024 the comma marks thousands. */
const SURELY_THOUSANDS = /\d{1,3}(,0\d\d)+(?!\d)/;
const MAYBE_THOUSANDS = /(?<![\d.])\d{1,3}(,\d{3})+(?!\d)/;
const SPACED_APART = /^\d{1,3}( [1-9]\d\d)+$/;

/**
 * Splits `a,b,c`. Commas separate the values here, so they cannot also separate thousands. Whoever
 * puts a space after some commas, as in "512, 8,192", may well mean the others that way.
 */
export function splitValues(typed: string): string[] {
  const text = plainText(typed);
  const [grouped] =
    (text.includes(', ') && MAYBE_THOUSANDS.exec(text)) || SURELY_THOUSANDS.exec(text) || [];
  if (grouped) {
    throw new InputError(
      `${quoted(typed)} is ambiguous: commas separate the values. If ${grouped} is one number, write ${grouped.replaceAll(',', '')}; if not, put a space after every comma.`,
    );
  }
  if (SPACED_APART.test(text)) {
    throw new InputError(
      `${quoted(typed)} could be one number or several. Put commas between the values: ${text.replaceAll(' ', ',')}.`,
    );
  }
  return text.split(',').map((value) => value.trim());
}
