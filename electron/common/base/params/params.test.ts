import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { describeValue } from '../../model/describe';
import { InputError } from '../errors';
import { builtInProblems } from '../../model/problems/catalogue';
import { readRequest } from '../../model/request';
import { pointsOf } from '../../model/sweep';
import { splitValues } from './lists';
import { readWhole } from './numbers';
import { launchParams, range, seed } from '../../model/problems/standard-params';

const { block, grid } = launchParams([1, 1]);

describe('numbers as people type them', () => {
  it.each([
    ['1e9', 1e9],
    ['1,000,000', 1e6],
    ['1 000 000', 1e6],
    ['1\u202f000', 1000],
    ['1.000.000', 1e6],
    ['1_000', 1000],
    ['2^20', 2 ** 20],
    ['2²⁰', 2 ** 20],
    ['10M', 1e7],
    ['1.5k', 1500],
    ['4Ki', 4096],
    ['0x10', 16],
    ['−3', -3],
    ['１２', 12],
  ])('reads %s', (text, value) => expect(readWhole(text)).toBe(BigInt(value)));

  it.each([
    ['1.000', /could mean 1 or 1000/],
    ['1,5', /ambiguous/],
    ['1,00,000', /ambiguous/],
    ['2.5', /not a whole/],
    ['', /needed/],
    ['ten', /not a number/],
    ['1e999', /too large/],
  ])('refuses %s', (text, message) => expect(() => readWhole(text)).toThrow(message));

  it.each([['32x8'], ['32×8'], ['32 X 8'], ['32*8'], ['(32, 8)'], [[32, '8']]])(
    'reads the shape %s',
    (text) => expect(block.read(text)).toEqual([32, 8]),
  );

  it('never guesses between a shape and a thousand', () => {
    expect(() => block.read('1,128')).toThrow(/could mean 1128 or 1x128/);
    expect(() => splitValues('500,1,000')).toThrow(/ambiguous/);
    expect([block.read('256'), grid.read(' AUTO')]).toEqual([[256, 1], 'auto']);
  });

  it('keeps all 64 bits of a seed', () => {
    expect(seed.read('18446744073709551615')).toBe('18446744073709551615');
    expect(() => seed.read('2^64')).toThrow(/not between/);
    expect(() => seed.read(2 ** 60)).toThrow(/quotes/);
  });

  it('refuses an empty range, and one that float32 cannot hold', () => {
    expect(() => range.read('1,1')).toThrow(/below/);
    expect(() => range.read([-3e38, 3e38])).toThrow(/float32/);
  });
});

describe.each(builtInProblems)(
  'the parameters of $name',
  ({ name: experiment, params, sizeParams }) => {
    it('read back what the command line and the window write', () => {
      for (const [name, param] of Object.entries(params)) {
        expect(param.read(param.write(param.default))).toEqual(param.default);
        expect(param.read(describeValue(name, param.default))).toEqual(param.default);
      }
    });

    it('give a valid value or a message, whatever comes in', () => {
      const anything = fc.oneof(fc.jsonValue(), fc.stringMatching(/^[\d,. xe^kM-]{0,8}$/));
      fc.assert(
        fc.property(fc.constantFrom(...Object.values(params)), anything, (param, input) => {
          try {
            return param.schema.safeParse(param.read(input)).success;
          } catch (error) {
            return error instanceof InputError;
          }
        }),
      );
    });

    it('refuse zero, negative, fractional and enormous values by name', () => {
      const unsigned = [-1, 0.5, '1e30'];
      const bad = {
        value: [0.5, '1e30'],
        low: [2, 0.5, '-1e30'],
        seed: unsigned,
        guard: unsigned,
        memset: unsigned,
      };
      for (const name of Object.keys(params)) {
        for (const value of bad[name] ?? [0, ...unsigned]) {
          expect(() => readRequest({ experiment, params: { [name]: value } })).toThrow(
            expect.objectContaining({ path: ['params', name] }),
          );
        }
      }
    });

    it('let a named dimension override size', () => {
      const read = readRequest({ experiment, params: { size: 7, [sizeParams[0]]: 9 } }).params;
      expect(sizeParams.map((name) => read[name])).toEqual([9, 7, 7].slice(0, sizeParams.length));
    });
  },
);

describe('a sweep', () => {
  const swept = (...sweep) => readRequest({ experiment: 'fill', sweep });

  it('keeps its order and its duplicates', () => {
    const request = swept({ name: 'blockX', values: [8, 8] }, { name: 'BLOCKY', values: ['2', 1] });
    expect(pointsOf(request).map(({ params }) => params.block.join('x'))).toEqual([
      '8x2',
      '8x1',
      '8x2',
      '8x1',
    ]);
  });

  it('is refused if it is too large, or sets one thing twice', () => {
    const many = (name) => ({ name, values: Array(33).fill(1) });
    expect(() => swept(many('rows'), many('cols'))).toThrow(/1,089 points.*1,024/);
    expect(() => swept(many('size'), many('cols'))).toThrow(/cols is swept twice/);
  });
});
