import { expect, it } from 'vitest';
import { fits } from './memory';

const GIB = 2 ** 30;
const freeMemory = { host: 7 * GIB, gpu: 7 * GIB };
const nothing = { host: 0, pinned: 0, device: 0, managed: 0 };

it("takes an integrated GPU's buffers out of the host's memory, and managed pages once", () => {
  const copied = { ...nothing, host: 4 * GIB, device: 4 * GIB };
  const shared = { ...freeMemory, isShared: true };
  expect([fits(copied, freeMemory), fits(copied, shared)]).toEqual([true, false]);
  expect(fits({ ...nothing, managed: 6 * GIB }, shared)).toBe(true);
});
