import fc from 'fast-check';
import { expect, it } from 'vitest';
import { InputError } from './errors';
import { parseExpression } from './expression';

const values = { n: 7, mode: 'wide', range: [-2, 3] };
const valueOf = (text, whole) => parseExpression(text).valueIn((name) => values[name], whole);

it.each([
  ['2 * n + 1', 15, 15],
  ['(n + 3) / 4', 2.5, 2],
  ['-n / 2', -3.5, -3],
  ['ceil(n / 2) * 2', 8, 8],
  ['1 << n', 128, 128],
  ['n % 4 == 3 ? 1 : 0', 1, 1],
  ["mode == 'wide' && n > 5 ? n : 1", 7, 7],
  ['max(-range[0], range[1])', 3, 3],
])('works out %s', (text, real, whole) => {
  expect([valueOf(text, false), valueOf(text, true)]).toEqual([real, whole]);
});

it('lists the names that it reads, and not its functions', () => {
  expect(parseExpression('min(rows, cols) * rows').names).toEqual(['rows', 'cols']);
});

it.each([
  '',
  'n +',
  'n; n',
  'n.constructor',
  'process.exit(1)',
  'constructor(1)',
  'n ^ 2',
  '[n]',
  'this',
])('refuses "%s"', (text) => expect(() => parseExpression(text)).toThrow(/cannot be read/));

it('gives a number or a plain error, whatever the text', () => {
  const piece = fc.constantFrom(..."n range mode ( ) [ ] , ? : + - / min 2 . ' !".split(' '));
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 8 }), (pieces) => {
      try {
        return typeof valueOf(pieces.join(' '), true) === 'number';
      } catch (error) {
        return error instanceof InputError;
      }
    }),
  );
});
