import { expect, it } from 'vitest';
import { recording } from '../../../tests/support/fixtures';
import { readRequest } from '../model/request';
import { overSeeds, overSizes, withSweptValues } from './ready-sweeps';

const pi = (params, variants) => readRequest({ experiment: 'pi', params, variants });

it('unticks nothing', () => {
  expect([overSeeds(pi({})).variants, overSizes(pi({})).variants]).toEqual([undefined, undefined]);
  expect(overSeeds(pi({}, ['naive'])).variants).toEqual(['naive']);
  expect(overSizes(pi({}, ['naive', 'custom'])).variants).toEqual(['cpu-tuned', 'naive', 'custom']);
});

it.each([{ grid: '2' }, { guard: false }, { block: '2048' }])('keeps the mistake %j', (params) => {
  expect(overSizes(pi(params)).params).toEqual(pi(params).params);
});

it('makes a sound launch fit every size', () => {
  const exact = pi({ samples: 2048, grid: '2', guard: false });
  expect(overSizes(exact).params).toMatchObject({ grid: 'auto', guard: true });
});

it('takes from a recorded point only what was swept', () => {
  const { params } = readRequest({
    experiment: 'fill',
    params: { size: 77, value: 5, grid: '9x9' },
  });
  const adopted = (preset) => {
    const { request, runs } = recording(preset);
    return withSweptValues(params, request, runs[0].params);
  };
  expect(adopted('sweep-fill-blocks')).toEqual({ ...params, block: [1, 1], grid: 'auto' });
  const [size] = recording('sweep-fill-sizes').request.sweep[0].values;
  expect(adopted('sweep-fill-sizes')).toEqual({ ...params, rows: size, cols: size });
});
