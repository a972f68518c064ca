/** Nothing waits for the slowest run, and zooming runs nothing. */
import { expect, it, vi } from 'vitest';
import { unpackTile } from '#common/model/tile';
import { withTimeLimit } from '../../electron/engine/addon/time-limit';
import { ownLab, sharedLab } from '../support/cpu-lab';
import { TEST_ADDON } from '../support/lab';

const lab = sharedLab();

it('has timed a quick baseline before it checks a slow one', async () => {
  const stop = new AbortController();
  const emit = ({ type, final }) => type === 'run' && final && stop.abort();
  const { runs } = await lab.snapshot(
    { experiment: 'matmul', params: { size: 1024 }, variants: ['cpu-naive', 'cpu-tuned'] },
    { budgetSeconds: 600 },
    { signal: stop.signal, emit },
  );
  expect(runs.map(({ status, result }) => [status, result !== undefined])).toEqual([
    ['cancelled', false],
    ['ok', true],
  ]);
});

it('says how long a run that is over the budget would take', async () => {
  const request = { experiment: 'pi', params: { samples: 1e13 }, variants: ['cpu-naive'] };
  const [{ findings }] = (await lab.snapshot(request)).runs;
  expect(findings[0].message).toMatch(/would take about \d+ (hours|days), .* budget of 60 s/);
});

const WINDOW = { row: 290, col: 3, rowStep: 2, colStep: 3, height: 4, width: 5 };
const cellsOf = (packed) => [...unpackTile(packed).value];

it('zooms into the very output that was judged, whichever run came after it', async () => {
  const changing = ownLab({ WARPSCOPE_ADDON: TEST_ADDON });
  // Each pass of this variant rounds in its own way.
  const request = { experiment: 'matmul', params: { m: 50, n: 40, k: 1000 } };
  const { runs } = await changing.snapshot(
    {
      ...request,
      variants: ['test-any-order', 'cpu-tuned'],
      sweep: [{ name: 'seed', values: [1, 2] }],
    },
    { budgetSeconds: 1 },
  );
  for (const { variant, params, picture } of runs) {
    const one = { ...request, params, variants: [variant] };
    expect(cellsOf(await changing.tile(one, picture.window))).toEqual(cellsOf(picture));
  }
  const again = await changing.snapshot({
    ...request,
    params: runs[0].params,
    variants: [runs[0].variant],
  });
  expect(cellsOf(again.runs[0].picture)).not.toEqual(cellsOf(runs[0].picture));
});

it('gives the same tile from a kept output, from a new run, and with no room to keep one', async () => {
  const request = { experiment: 'add', params: { size: 300, block: '8x4' }, variants: ['naive'] };
  const fresh = await lab.tile(request, WINDOW);
  expect(unpackTile(fresh).writers.block[0]).toBe(Math.floor(290 / 4) * 38);
  await lab.snapshot(request);
  expect(await lab.tile(request, WINDOW)).toEqual(fresh);
  expect(await ownLab({ WARPSCOPE_PICTURE_MB: '0' }).tile(request, WINDOW)).toEqual(fresh);
});

it("starts a kernel's time limit only when the jobs before it are done", async ({
  onTestFinished,
}) => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const after = (ms) => () => new Promise((resolve) => setTimeout(resolve, ms, 'done'));
  const queuedFor = (waitMs, passMs) => {
    const pass = after(waitMs + passMs);
    const passes = {
      work: pass,
      workEndToEnd: pass,
      sampleUnsynchronised: pass,
      sampleKernel: pass,
      sampleEndToEnd: pass,
      profile: pass,
      writers: pass,
      blockTimes: pass,
      keepPicture: pass,
    };
    return withTimeLimit({ units: after(waitMs), ...passes }, 2)
      .work(1, 0, 1)
      .catch(({ fault }) => fault);
  };
  const outcomes = Promise.all([queuedFor(60_000, 1900), queuedFor(60_000, 2100)]);
  await vi.runAllTimersAsync();
  expect(await outcomes).toEqual(['done', 'timeout']);
});
