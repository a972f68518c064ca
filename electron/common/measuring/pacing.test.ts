import fc from 'fast-check';
import { expect, it } from 'vitest';
import { paceFrom, sliceEnds, tellingProbe } from './pacing';

/**
 * Probes made-up work of `passMs`, in which each new size first stalls for the next of `stallsMs`.
 * If it `migrates`, units that have been done cost nothing until it is rewound.
 */
async function probed({ units, passMs, stallsMs = [], migrates = false }) {
  const [sizes, stalls] = [[], [...stallsMs]];
  let resident = 0;
  const timeOf = async (size) => {
    const stall = sizes.includes(size) ? 0 : (stalls.shift() ?? 0);
    sizes.push(size);
    const paidFor = size - resident;
    if (migrates) resident = size;
    return stall + (passMs * paidFor) / units;
  };
  const rewind = async () => void (resident = 0);
  const probe = await tellingProbe({ units, first: 1, timeOf, rewind });
  return { sizes, launches: Math.ceil(units / paceFrom(probe, units).slice) };
}

it('leaves short work whole, whichever probes stall', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 1, max: 5000 }),
      fc.integer({ min: 1, max: 149 }),
      fc.array(fc.nat(2000), { maxLength: 8 }),
      fc.boolean(),
      async (units, passMs, stallsMs, migrates) =>
        (await probed({ units, passMs, stallsMs, migrates })).launches === 1,
    ),
    { examples: [[16, 3, [120, 20, 200], false]] },
  );
});

it('cuts long work into launches of 100 ms, with or without a stall', async () => {
  const work = { units: 1000, passMs: 1000 };
  expect((await probed(work)).launches).toBe(10);
  expect((await probed({ ...work, stallsMs: [0, 0, 500] })).launches).toBe(10);
});

it('does not take long work for short because its pages have migrated', async () => {
  expect((await probed({ units: 1024, passMs: 4000, migrates: true })).launches).toBe(30);
});

it.each([
  ['is short', { units: 16, passMs: 3 }, [1, 4, 16]],
  ['cannot be cut', { units: 1, passMs: 5000 }, [1]],
])('takes no probe twice of work that %s', async (_, work, sizes) => {
  expect((await probed(work)).sizes).toEqual(sizes);
});

it('cuts work into slices that cover it exactly', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 5000 }),
      fc.integer({ min: 1, max: 999 }),
      fc.constantFrom(0, 16),
      (units, slice, perDecade) => {
        const ends = [...sliceEnds(units, slice, perDecade)];
        const sizes = ends.map((end, i) => end - (ends[i - 1] ?? 0));
        return ends.at(-1) === units && sizes.every((size) => size >= 1 && size <= slice);
      },
    ),
  );
});
