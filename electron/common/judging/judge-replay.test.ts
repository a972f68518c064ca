/** The wording and the merging of findings, on made-up facts. tests/engine has real kernels. */
import { expect, it } from 'vitest';
import { warpsOf } from '../explaining/costs';
import { readRequest } from '../model/request';
import { judgeReplay } from './judge-replay';

const at = (line) => ({ file: 'kernel.cu', line, column: 1 });
const actor = (x, y, line, access = 'none', block = 0) => ({
  block: [block, 0, 0],
  thread: [x, y, 0],
  lines: [at(line)],
  access,
});
const inTile = (element) => ({
  space: 'shared',
  name: '_ZZ4tile',
  offset: 4 * element,
  accessBytes: 4,
  sizeBytes: 1024,
});
const fault = (kind, one, more = {}) => ({ kind, actor: one, detail: '', count: 1, ...more });
const COUNTS =
  'globalAccesses sectors idealSectors sharedAccesses wavefronts idealWavefronts conflicts branches divergentBranches atomicLanes collidingAtomicLanes doubleInstructions localAccesses';
const cost = (line, instructions, more = {}) => ({
  ...Object.fromEntries(COUNTS.split(' ').map((name) => [name, 0])),
  ...{ ...at(line), instructions, activeLanes: 32 * instructions, costliestName: 'a', ...more },
});

const { experiment, params } = readRequest({ experiment: 'matmul', params: { size: 32 } });
const launch = { block: [16, 16], grid: [2, 2] };
const replayOf = (facts, more = {}) => ({
  ...{ experiment, params, launch, blockLimitMs: 2000, localMemoryLines: [] },
  symbols: { _ZZ4tile: { name: 'tile', elementBytes: 4, dimensions: [16, 16] } },
  outline: { readsDimension: [true, true, false], barriers: [], prints: [] },
  facts: {
    faults: [],
    costs: [],
    steps: [],
    blocksRun: 4,
    blocksAnalysed: 4,
    readsUnwrittenOutput: false,
    printed: '',
    ...facts,
  },
  ...more,
});
const RIGHT = {
  experiment,
  params,
  launch,
  variant: 'custom',
  ranOn: 'replay',
  status: 'ok',
  findings: [],
  result: {},
};
const judged = (facts, run = {}, more = {}) =>
  judgeReplay({ ...RIGHT, ...run }, replayOf(facts, more));
const codes = ({ findings }) => findings.map(({ code }) => code);
const error = (code) => ({ code, severity: 'error', message: code });

it('takes an unwritten read at one end of a race for that race, and puts it before wrong cells', () => {
  const [load, store] = [actor(3, 0, 15, 'load'), actor(3, 2, 13, 'store')];
  const faults = [
    fault('unwritten', load, { location: inTile(35) }),
    fault('race', store, { other: load, location: inTile(35) }),
  ];
  const run = judged({ faults }, { status: 'wrong', findings: [error('wrong-cells')] });
  expect(codes(run)).toEqual(['data-race', 'wrong-cells']);
  expect(run.findings[0]).toMatchObject({
    message: expect.stringMatching(
      /^Thread \(3,0\) reads tile\[2\]\[3\] on line 15.*after line 13,/,
    ),
    lines: [15, 13],
    threads: [{ action: 'reads tile[2][3]' }, { action: 'writes tile[2][3]' }],
  });
});

it('never offers a barrier for a race between blocks', () => {
  const location = { space: 'global', name: 'c', offset: 8, accessBytes: 4, sizeBytes: 4096 };
  const faults = [
    fault('race', actor(0, 0, 9, 'store', 1), { other: actor(0, 0, 7, 'store'), location }),
  ];
  const [{ message }] = judged({ faults }).findings;
  expect(message).toMatch(/of block \(1,0\) writes c\[2\].*does not reach across/);
});

it("names the user's line for a fault inside a header, and an element before its array", () => {
  const inHeader = {
    ...actor(0, 0, 0, 'load'),
    lines: [{ file: '', line: 40, column: 1 }, at(6)],
  };
  const [finding] = judged({
    faults: [fault('out-of-bounds', inHeader, { location: inTile(-1) })],
  }).findings;
  expect([finding.lines, finding.message]).toEqual([
    [6],
    expect.stringMatching(/tile\[-1\]\[15\] on line 6, but tile has 16 × 16/),
  ]);
});

it('lets the GPU say whether a kernel ends', () => {
  const facts = { faults: [fault('timeout', actor(0, 0, 5))] };
  const finished = judged(facts, { ranOn: 'gpu' });
  expect([finished.status, codes(finished)]).toEqual(['ok', ['partial-replay']]);
  const hung = judged(facts, {
    ranOn: 'gpu',
    status: 'failed',
    findings: [error('kernel-timeout')],
  });
  expect([hung.status, hung.findings]).toMatchObject([
    'failed',
    [{ code: 'kernel-timeout', lines: [5] }],
  ]);
});

it('never calls a run without an output ok, whatever is allowed', () => {
  const replay = replayOf({ faults: [fault('out-of-bounds', actor(0, 0, 5, 'load'))] });
  const statusOf = (allowed) =>
    judgeReplay({ ...RIGHT, status: 'skipped', result: undefined }, replay, allowed).status;
  expect([statusOf([]), statusOf(['out-of-bounds'])]).toEqual(['wrong', 'skipped']);
});

it.each([
  ['uncoalesced-access', { globalAccesses: 10, sectors: 320, idealSectors: 40 }],
  ['bank-conflicts', { sharedAccesses: 10, wavefronts: 320, conflicts: 310 }],
  ['divergent-branch', { branches: 10, divergentBranches: 10, activeLanes: 1600 }],
  ['atomic-contention', { atomicLanes: 32, collidingAtomicLanes: 32 }],
  ['double-precision', { doubleInstructions: 40 }],
  ['local-memory', { localAccesses: 40 }],
])('gives %s only where it is a fair share of the cost', (code, counts) => {
  const advice = (...costs) => judged({ costs }, {}, { localMemoryLines: [4] }).findings;
  const rest = cost(5, 10_000, {
    globalAccesses: 900,
    sectors: 3600,
    idealSectors: 3600,
    wavefronts: 3600,
  });
  expect(advice(cost(4, 100, counts))).toMatchObject([{ code, severity: 'note', lines: [4] }]);
  expect(advice(cost(4, 100, counts), rest)).toEqual([]);
});

it('keeps a bounded number of steps, and among them the costly site', () => {
  const steps = Array.from({ length: 200 * 64 }, (_, i) => ({
    ...{
      place: at(1 + (i >> 6)),
      site: 0,
      warp: i % 8,
      turn: (i >> 3) % 8,
      access: 'load',
      space: 'global',
    },
    ...{
      name: 'a',
      accessBytes: 4,
      active: 1,
      offsets: Array(32).fill(0),
      cost: i >> 6 === 150 ? 32 : 4,
      idealCost: 4,
    },
  }));
  const sites = warpsOf(replayOf({ steps }));
  expect(sites.flatMap((site) => site.steps).length).toBeLessThanOrEqual(1024);
  expect(sites.map(({ line }) => line)).toContain(151);
});
