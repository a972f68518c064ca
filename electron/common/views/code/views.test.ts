import { describe, expect, it } from 'vitest';
import { recording } from '../../../../tests/support/fixtures';
import { range } from '../../base/collections';
import { chartsToOffer } from '../exports/charts-to-offer';
import { svgOf } from '../exports/pictures';
import { reportOf } from '../exports/report';
import { headlineOf } from '../tables/headline';
import { storyOf } from '../pictures/cell-story';
import { unpackTile } from '../../model/tile';
import { costBarsOf } from './cost-bars';
import { followLines } from './follow-lines';
import { kernelPictures, whyUnordered } from './kernel-pictures';
import { notesOf } from './line-notes';
import { chooseWarp, placesToShow } from './warp-choice';
import { warpSentence } from './warp-story';

const subjectOf = (snapshot) => ({ snapshot, baseline: 'cpu-tuned' });

const ALL = 0xffff_ffff;
const stepOf = (offsetOf, cost, idealCost, more = {}) => ({
  ...{ warp: 0, turn: 0, active: ALL, offsets: range(32).map(offsetOf), cost, idealCost },
  ...more,
});
const siteOf = (line, name, steps, more = {}) => ({
  ...{ line, column: 1, kind: 'load', space: 'shared', name, bytes: 4, steps },
  ...more,
});
const costOf = (line, more) => ({
  ...{ line, instructions: 10, sectors: 0, idealSectors: 0, wavefronts: 0, idealWavefronts: 0 },
  ...more,
});
const thread = (x, y, line, action, block = 0) => ({
  block: [block, 0, 0],
  thread: [x, y, 0],
  line,
  action,
});
const race = (first, second) => ({
  code: 'data-race',
  severity: 'error',
  message: 'A race on <tile>.',
  lines: [first.line, second.line],
  threads: [first, second],
});
const RACE = race(thread(3, 2, 1, 'writes tile[3]'), thread(3, 0, 3, 'reads tile[3]'));
const ADVICE = { code: 'bank-conflicts', severity: 'note', message: 'Pad it.', lines: [3] };
const column = (warp, turn) => stepOf((lane) => 128 * lane + 4 * turn, 32, 1, { warp, turn });
const RUN = {
  variant: 'custom',
  launch: { block: [16, 16], grid: [2, 1] },
  findings: [RACE, ADVICE],
  costs: [costOf(1), costOf(3, { wavefronts: 90, idealWavefronts: 6 })],
  warps: [
    siteOf(3, '<b>', [column(0, 0), column(0, 1), column(2, 0)], { column: 9 }),
    siteOf(3, 'row', [stepOf((lane) => 4 * lane, 1, 1)]),
    siteOf(2, 'a', [stepOf((lane) => 4 * lane, 4, 4)], { space: 'global' }),
    siteOf(2, 'never', []),
  ],
};

function subjectWith(run, source = 'one;\ntwo < "</text>";\nthree;\n') {
  const snapshot = recording('textbook-fill');
  const own = { ...snapshot.runs.at(-1), ...run };
  return subjectOf({
    ...snapshot,
    request: { ...snapshot.request, kernel: { source } },
    runs: [own],
  });
}

it.each([
  ['a b c', 'a x b c', [1, 3, 4]],
  ['a b c', 'a c', [1, undefined, 2]],
  ['a b c', 'a B c', [1, undefined, 3]],
  ['a b c d', 'x a b y c D', [2, 3, 5, undefined]],
  ['a } b } c', 'A } b } C', [undefined, undefined, 3, undefined, undefined]],
  ['a a', 'a', [1, undefined]],
  ['a b', '\ta b\r', [1, 2]],
])('follows the lines %j into %j', (before, after, lines) => {
  const follow = followLines(before.replaceAll(' ', '\n'), after.replaceAll(' ', '\n'));
  expect(lines.map((_, index) => follow(index + 1))).toEqual(lines);
});

it('marks both ends of a race, also on one line, and every other line of a finding', () => {
  const brief = (...findings) =>
    notesOf({ findings }).map(({ line, end, tone }) => [line, end, tone]);
  expect(brief(RACE, ADVICE)).toEqual([
    [1, 1, 'bad'],
    [3, 2, 'bad'],
    [3, undefined, 'advice'],
  ]);
  expect(notesOf(RUN)[1].text).toBe('Thread (3,0) of block 0 reads tile[3].');
  expect(brief(race(thread(0, 0, 8, 'writes'), thread(1, 0, 8, 'reads')))).toEqual([
    [8, 1, 'bad'],
    [8, 2, 'bad'],
  ]);
  expect(brief({ ...ADVICE, lines: [2, 7] }).map(([line]) => line)).toEqual([2, 7]);
  expect(brief({ ...ADVICE, lines: undefined }, { ...ADVICE, code: 'compile-error' })).toEqual([]);
});

it('scales cost bars to the costliest line, and gives a factor only where there is waste', () => {
  expect(costBarsOf(RUN.costs)).toEqual([
    { line: 1, share: 0.1, excess: 0, text: '10 instructions' },
    {
      line: 3,
      share: 1,
      excess: 0.84,
      factor: '15×',
      text: '10 instructions and 90 wavefronts (6 would do)',
    },
  ]);
});

it('chooses the warp that was asked for, and else the one that wastes most', () => {
  const choice = (wanted) => Object.values(chooseWarp(RUN, wanted).choice);
  expect(choice()).toEqual([3, 1, 0, 0]);
  expect(choice({ line: 3, site: 0 })).toEqual([3, 0, 0, 0]);
  expect(choice({ line: 3, warp: 2, turn: 1 })).toEqual([3, 1, 2, 0]);
  expect(choice({ line: 2, site: 5 })).toEqual([2, 0, 0, 0]);
  expect(chooseWarp(RUN)).toMatchObject({ warps: [0, 2], turns: [0, 1] });
  expect(chooseWarp({ findings: [] })).toBeUndefined();
  expect(placesToShow(RUN).map(({ label }) => label)).toEqual([
    'Lines 1 and 3: the two threads',
    'Line 2: read of a',
    'Line 3: read of row',
    'Line 3: read of <b>',
  ]);
});

const GLOBAL = { space: 'global' };
it.each([
  [
    {},
    stepOf((lane) => 64 * lane + 12, 16, 1),
    /^16 different words wait in bank 3,.* 16 wavefronts where 1 would/,
  ],
  [{}, stepOf((lane) => 64 * (lane >> 4), 1, 1), /^Lanes that want the same word get it together/],
  [{}, stepOf(() => 8, 1, 1), /^Every active lane wants the same word/],
  [{}, stepOf((lane) => 132 * lane, 1, 1), /^No lane waits.* 1 wavefront, the least/],
  [
    { bytes: 8 },
    stepOf((lane) => (lane % 2) * 128 + (lane >> 1) * 8, 4, 2),
    /served in parts.* 4 wavefronts where 2/,
  ],
  [GLOBAL, stepOf((lane) => 4 * lane, 4, 4), /128 bytes fit in 4 sectors/],
  [GLOBAL, stepOf((lane) => 4 * lane + 4, 5, 4), /do not fill whole sectors.* 5 sectors/],
  [
    GLOBAL,
    stepOf((lane) => 8192 * lane, 8, 1, { active: 0xff00_0000 }),
    /8,192 bytes apart.* 8 sectors of 32 bytes to use 32 bytes/,
  ],
  [{ ...GLOBAL, kind: 'atomic' }, stepOf(() => 0, 1, 1), /^32 lanes update one address/],
  [
    { kind: 'branch' },
    { active: ALL, taken: 0xfff0_0000 },
    /20 lanes going one way and 12 the other/,
  ],
  [{ kind: 'branch' }, { active: ALL, taken: ALL }, /only one path/],
])('says what a warp costs and why: %#', (site, step, sentence) => {
  expect(warpSentence(siteOf(1, 'a', [], site), step)).toMatch(sentence);
});

it('says why the two threads of a race are in no order, and offers no cure of its own', () => {
  const why = (other) => whyUnordered(race(thread(0, 0, 1, 'writes'), other), RUN);
  expect(why(thread(15, 1, 1, 'reads'))).toMatch(/^These threads are in one warp[^_]*$/);
  expect(why(thread(0, 2, 1, 'reads'))).toMatch(/different warps/);
  expect(why(thread(0, 0, 1, 'reads', 1))).toMatch(/different blocks/);
});

it('leads from a cell to the thread and the line that wrote it', () => {
  const [run] = subjectWith({ launch: RUN.launch }).snapshot.runs;
  const tile = unpackTile(run.picture);
  expect(storyOf(run, tile, 10, 0, 1).writer).toBeUndefined();
  tile.writers.line = new Int32Array(tile.state.length).fill(7);
  [tile.writers.block[1], tile.writers.thread[1], tile.value[1], tile.state[1]] = [1, 18, 9, 2];
  expect(storyOf(run, tile, 10, 0, 1).writer, 'ours has no editor').toBeUndefined();
  expect(storyOf({ ...run, variant: 'custom' }, tile, 10, 0, 1).writer).toEqual({
    line: 7,
    text: 'Thread (2,1) of block 1 wrote 9 to row 0, column 1, which is wrong.',
  });
});

it('points to advice in the headline of a right result', () => {
  const { snapshot, baseline } = subjectWith({ ...RUN, findings: [ADVICE] });
  expect(headlineOf(snapshot, baseline).text).toMatch(/takes .* See the advice on line 3\.$/);
});

describe('exports of a kernel', () => {
  it("have its source, threads and warp, in which the user's text stays text", () => {
    const subject = subjectWith(RUN);
    const pictures = kernelPictures(subject);
    expect(pictures.map(({ id }) => id)).toEqual(['source', 'threads', 'warp']);
    const report = reportOf(subject);
    for (const picture of pictures) expect(report).toContain(svgOf(picture, subject.snapshot).text);
    expect(report).toMatch(/Costs by line[^]*>90<\/td><td class="number">6</);
    expect(report).toContain('two &#60; &#34;&#60;/text&#62;');
    expect(report.replace(/base64,[^"]*/g, '')).not.toMatch(/<tile>|of <b>|NaN|undefined|Infinity/);
  });

  it('start from the warp or the threads on show', () => {
    const usual = (kernelChoice) =>
      chartsToOffer({ ...subjectWith(RUN), kernelChoice }, { tab: 'warp' }).usual.label;
    expect(usual({ line: 2 })).toBe('Line 2: read of a, by warp 0 in turn 1');
    expect(usual({ finding: 0 })).toBe('Line 1: the two threads');
  });

  it('keep only the lines that matter of a long source', () => {
    const source = range(5000)
      .map((index) => `line${index + 1};`)
      .join('\n');
    const subject = subjectWith({ ...RUN, findings: [{ ...ADVICE, lines: [4000] }] }, source);
    const { text } = svgOf(kernelPictures(subject)[0], subject.snapshot);
    expect(text.match(/(?<=line)\d+(?=;)/g).map(Number)).toEqual([
      1, 2, 3, 4, 5, 3998, 3999, 4000, 4001, 4002,
    ]);
  });
});
