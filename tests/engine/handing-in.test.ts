/** What `verify` passes, and what it does not. */
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { range } from '#common/base/collections';
import { standardError } from '#common/judging/results/tally/estimate';
import { CellState, packTile, unpackTile } from '#common/model/tile';
import { summaryOf, toneOf, verdictOn } from '#common/verify/verify';
import { sharedLab } from '../support/cpu-lab';
import { filesIn, recording, snapshotAt } from '../support/fixtures';
import { edited, verifier } from '../support/handing-in';

const lab = sharedLab();
const verify = verifier(lab);
const run = (experiment, params, variants = undefined, sweep = undefined) =>
  lab.snapshot({ experiment, params, variants, sweep }, { budgetSeconds: 1 });
const released = (name) => ({
  ...snapshotAt(`tests/fixtures/v1/${name}.warpscope`),
  recording: undefined,
});
const verdicts = async (...args) => (await verify(...args)).map(verdictOn);
const said = async (snapshot) => {
  const [{ problems }] = await verify([snapshot]);
  return problems.map(({ kind, message }) => `${kind}: ${message}`).join('\n');
};
const sizes = (...values) => [{ name: 'size', values }];

describe('honest snapshots', () => {
  it('of the released version are ok, with every answer worked out again', async () => {
    const snapshots = ['fill', 'transfer', 'pi', 'matmul', 'add'].map(released);
    expect((await verify(snapshots)).map((each) => [verdictOn(each), each.recomputed])).toEqual([
      ['ok', 3],
      ['ok', 2],
      ['ok', 4],
      ['ok', 2],
      ['ok', 2],
    ]);
  });

  it('that come with Warpscope have nothing against them but that', async () => {
    const reports = await verify(filesIn('assets/recordings').map(snapshotAt));
    expect(new Set(reports.map(verdictOn))).toEqual(new Set(['duplicate']));
    expect(reports.flatMap(({ notRecomputed }) => notRecomputed)).toEqual([]);
  }, 600_000);

  it.each([
    [{ m: 3, n: 2, k: 2 ** 20, range: [0, 1] }],
    [{ m: 3, n: 2, k: 200_000, range: [1.3, 1.3001] }],
    [{ m: 1, n: 1, k: 5000, range: [-1, 1] }],
    [{ m: 1, n: 513, k: 1, range: [-1, 1] }],
    [{ m: 300, n: 290, k: 3, range: [-5, -4] }],
    [{ m: 9, n: 9, k: 70, range: [0, 1e-22] }],
    [{ m: 9, n: 9, k: 70, range: [-1e15, 1e17] }],
  ])('are ok however a product rounds: %j', async (params) => {
    const snapshot = await run('matmul', params, ['cpu-naive', 'cpu-tuned', 'naive']);
    expect(await verify([snapshot])).toMatchObject([{ problems: [], recomputed: 3 }]);
  });
});

describe('is not passed', () => {
  it('a sweep with runs deleted, repeated, or without one of its variants', async () => {
    const sweep = await run('add', {}, undefined, sizes(4, 8, 12));
    const keeping = (wanted) => ({ ...sweep, runs: sweep.runs.filter(wanted) });
    expect(await said(sweep)).toBe('');
    expect(await said(keeping(({ at }) => at[0] !== 1))).toMatch(
      /makes 9 runs, and it has 6\. The first that is missing is cpu-naive, size 8\./,
    );
    expect(await said({ ...sweep, runs: [...sweep.runs, sweep.runs[0]] })).toMatch(/not make 1 of/);
    const lacking = keeping(({ variant }) => variant !== 'naive');
    expect(await said(lacking)).toMatch(/^altered: Its request also runs naive/);
    const older = { ...lacking, app: { name: 'Warpscope', version: '0.0.1' } };
    expect(await verdicts([older])).toEqual(['ok in part']);
  });

  it('a checksum raised with its error, even from another machine and with no heatmap', async () => {
    const honest = await run('matmul', { m: 30, n: 20, k: 50_000 }, ['naive']);
    for (const share of [2e-3, 2e-4]) {
      const forged = edited(honest, (first, { machine }) => {
        first.result.checksum *= 1 + share;
        first.result.relativeError = share;
        machine.system.arch = 'another';
        delete first.picture;
      });
      expect(await said(forged)).toMatch(/^altered: .*larger than rounding/);
    }
  });

  it('a curve that is rewritten to be smoother', async () => {
    const smooth = edited(released('pi'), ({ curve }) => {
      for (const point of curve.slice(0, -1)) point[1] = Math.round((point[0] * Math.PI) / 4);
    });
    expect(await said(smooth)).toMatch(/^altered: cpu-naive: its curve has 1 hits? after 1 dart/);
  });

  it.each([
    [{ block: [4, 4], grid: [2, 2] }, /cannot cover/],
    [{ block: [4, 4], guard: false }, /no bounds check/],
    [{ block: [64, 64] }, /would refuse/],
  ])('a right result under the launch %j', async (params, message) => {
    const [right, bad] = [await run('fill', {}, ['flat']), await run('fill', params, ['flat'])];
    const { result } = right.runs[0];
    const forged = edited(bad, (first) =>
      Object.assign(first, { status: 'ok', findings: [], result, picture: undefined }),
    );
    expect(await said(forged)).toMatch(message);
  });

  it("a tuned kernel's launch that is too small, or too large", async () => {
    for (const launch of [{ grid: [1, 1] }, { block: [2048, 1] }]) {
      const forged = edited(recording('sweep-pi-sizes'), (_, { runs }) =>
        Object.assign(runs.at(-1).launch, launch),
      );
      expect(await said(forged)).toMatch(/^altered: .*(cannot cover|would refuse)/);
    }
  });

  it('a heatmap with a bad cell', async () => {
    const forged = edited(released('fill'), (first) => {
      const tile = unpackTile(first.picture);
      tile.state[7] = CellState.unwritten;
      first.picture = packTile(tile);
    });
    expect(await said(forged)).toMatch(/^altered: .*heatmap shows bad cells/);
  });

  it.each(['cancelled', 'skipped', 'refused', 'unavailable'])(
    'a wrong run that is called %s',
    async (status) => {
      const hidden = edited(released('add'), (first) => {
        first.findings = [{ code: 'wrong-cells', severity: 'error', message: 'A cell is wrong.' }];
        Object.assign(first, { status, timing: undefined });
      });
      expect(await said(hidden)).toMatch(/altered: .*but has a result/);
    },
  );

  it('a refused launch, but for one in a sweep', async () => {
    const blocks = [{ name: 'blockX', values: [32, 2048] }];
    expect(
      await verdicts([
        await run('add', { block: [2048, 1] }),
        await run('add', {}, ['naive'], blocks),
      ]),
    ).toEqual(['refused', 'ok']);
  });

  it('a replay that is dressed up as a GPU run, piece by piece', async () => {
    const { machine, runs } = released('fill');
    const { timing, kernel } = runs[2];
    let snapshot = await run('fill', {}, ['naive']);
    for (const [edit, message] of [
      [(first) => (first.ranOn = 'gpu'), /the machine has none/],
      [(_, whole) => (whole.machine = machine), /lacks the time/],
      [(first) => (first.timing = timing), /lacks the count of registers/],
      [(first) => (first.kernel = kernel), /heatmap is that of a replay/],
    ]) {
      snapshot = edited(snapshot, edit);
      expect(await said(snapshot)).toMatch(message);
    }
  });

  it('a copy with a new date, unlike a second run', async () => {
    const [first, second] = [await run('fill', {}, ['flat']), await run('fill', {}, ['flat'])];
    const later = (snapshot, more = {}) => ({
      ...snapshot,
      createdAt: '2030-01-01T00:00:00Z',
      ...more,
    });
    const once = edited(released('transfer'), (_, { runs }) => {
      for (const series of runs.flatMap(({ timing }) => [timing.kernelMs, timing.endToEndMs]))
        series.samples = [series.median];
    });
    expect(await verdicts([first, later(second)])).toEqual(['ok', 'ok']);
    for (const pair of [
      [first, later(first)],
      [first, later(first, { randomId: undefined })],
      [later(first, { randomId: undefined }), first],
      [once, later(once, { randomId: 'new' })],
    ])
      expect(await verdicts(pair)).toEqual(['duplicate', 'duplicate']);
  });
});

describe("a user's own pi kernel", () => {
  const own = (check, more) =>
    edited(released('pi'), (_, snapshot) => {
      const naive = snapshot.runs[3];
      const hits = naive.result.hits + more;
      const result = {
        ...naive.result,
        hits,
        estimate: (4 * hits) / 1e6,
        standardError: standardError(1e6, hits / 1e6),
        check,
      };
      snapshot.runs = [{ ...naive, variant: 'custom', result, curve: [[1e6, hits]] }];
      Object.assign(snapshot.request, { variants: ['custom'], kernel: { source: '' } });
    });

  it.each([
    ['exact', 0, 'ok'],
    ['exact', 1, 'altered'],
    ['within-rounding', -2, 'ok'],
    ['within-rounding', 20, 'altered'],
    ['statistical', 500, 'ok in part'],
    ['statistical', 5000, 'altered'],
  ])('checked as %s, with %i more hits, is %s', async (check, more, verdict) =>
    expect(await verdicts([own(check, more)])).toEqual([verdict]),
  );
});

describe('a check that cannot be finished', () => {
  const sweep = () => run('pi', {}, ['naive'], sizes(...range(6).map((index) => 100 + index)));

  it('is no pass for any file once it is stopped', async () => {
    const stop = new AbortController();
    const onProgress = (done, share) => done === 1 && share > 0 && stop.abort();
    const reports = await verify([released('add'), await sweep(), released('fill')], {
      watcher: { signal: stop.signal, onProgress },
    });
    expect(reports.map((report) => [verdictOn(report), toneOf(report)])).toEqual([
      ['ok', 'good'],
      ['interrupted', 'partial'],
      ['interrupted', 'partial'],
    ]);
    expect(summaryOf(reports, [])).toBe('3 files, stopped with 2 not checked');
  });

  it("ends when the file's time is up, however many answers are left", async () => {
    const snapshot = await sweep();
    await verify([]);
    vi.useFakeTimers();
    onTestFinished(() => vi.useRealTimers());
    const slow = vi.fn(async (_, signal) => {
      vi.advanceTimersByTime(20_000);
      signal.throwIfAborted();
      return { runs: [{ status: 'skipped' }] };
    });
    const [report] = await verify([snapshot], { run: slow, budgetSeconds: 10 });
    expect([slow.mock.calls.length, toneOf(report), report.notRecomputed.at(-1)]).toEqual([
      2,
      'partial',
      'naive, size 105: the 30 s for one file ran out',
    ]);
  });

  it.each([
    [{ m: 18_000, n: 18_000, k: 18_000 }, /too long/],
    [{ m: 30_000, n: 30_000, k: 1 }, /of memory/],
  ])('is declined before anything is allocated: %j', async (params, why) => {
    const huge = edited(await run('matmul', { size: 4 }, ['cpu-tuned']), (first, { request }) => {
      Object.assign(first.params, params);
      Object.assign(request.params, params);
    });
    const never = vi.fn();
    const [report] = await verify([huge], { run: never, budgetSeconds: 10 });
    expect([never.mock.calls, report.notRecomputed]).toEqual([[], [expect.stringMatching(why)]]);
  });
});
