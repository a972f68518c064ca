import fc from 'fast-check';
import { builtInProblems } from '#common/model/problems/catalogue';
import { readRequest } from '#common/model/request';

const side = fc.integer({ min: 1, max: 2 ** 22 });
const shape = fc.tuple(side, side);
const real = fc.float({ noNaN: true, min: -(2 ** 100), max: 2 ** 100 });
const VALUES = {
  seed: fc.bigInt(0n, 2n ** 64n - 1n).map(String),
  range: fc.tuple(real, real).filter(([low, high]) => low < high),
  value: fc.integer(),
  block: shape,
  grid: fc.oneof(shape, fc.constant('auto')),
};

const wholeWithin = ({ minValue, maxValue }) =>
  fc.integer({ min: minValue, max: Math.min(maxValue, 2 ** 22) });

/** Any valid request, of any experiment. */
export const requests = fc.oneof(
  ...builtInProblems.map(({ name: experiment, params }) => {
    const values = Object.entries(params).map(([name, { choices, schema }]) => [
      name,
      choices ? fc.constantFrom(...choices) : (VALUES[name] ?? wholeWithin(schema)),
    ]);
    const axis = fc.oneof(
      ...values.map(([name, value]) =>
        fc.record({
          name: fc.constant(name),
          values: fc.array(value, { minLength: 1, maxLength: 3 }),
        }),
      ),
    );
    return fc
      .record({
        params: fc.record(Object.fromEntries(values)),
        variants: fc.constantFrom(undefined, ['naive'], ['tuned', 'cpu-tuned']),
        sweep: fc.array(axis, { maxLength: 1 }),
      })
      .map((request) => readRequest({ experiment, ...request }));
  }),
);

/** A text with one stretch of it replaced. */
export const mutations = (text) =>
  fc
    .tuple(fc.nat(text.length), fc.nat(12), fc.oneof(fc.string(), fc.json({ maxDepth: 1 })))
    .map(([at, length, put]) => text.slice(0, at) + put + text.slice(at + length));
