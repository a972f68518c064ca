import { expect, it } from 'vitest';
import { readRequest } from '../model/request';
import { isSmall, smallSizeFor, wouldReplay } from './replay-as-typed';

it.each(['fill', 'add', 'pi', 'matmul'])(
  'offers a size of %s that replays as it is typed',
  (experiment) => {
    const large = readRequest({ experiment, params: { size: 20_000, grid: '999x999' } });
    expect(isSmall(large)).toBe(false);
    expect(isSmall({ ...large, params: { ...large.params, ...smallSizeFor(large) } })).toBe(true);
  },
);

it('leaves a sweep, a GPU and a kernel that does not compile for the user to start', () => {
  const sweep = readRequest({ experiment: 'fill', sweep: [{ name: 'size', values: [2, 3] }] });
  expect([isSmall(sweep), smallSizeFor(sweep)]).toEqual([false, undefined]);
  const replays = (variant, ranOn, status) => wouldReplay([{ run: { variant, ranOn, status } }]);
  expect(replays('custom', 'replay', 'pending')).toBe(true);
  expect(replays('custom', 'gpu', 'pending')).toBe(false);
  expect(replays('custom', 'replay', 'failed')).toBe(false);
  expect(replays('naive', 'replay', 'pending')).toBe(false);
});
