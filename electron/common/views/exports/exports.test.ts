import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { layersOf } from '../pictures/layers';
import { filesIn, HOSTILE_TITLES, recording, snapshotAt } from '../../../../tests/support/fixtures';
import { compareSnapshots } from '../tables/compare';
import { unpackTile } from '../../model/tile';
import { defaultBaseline } from '../tables/table';
import { chartsToOffer } from './charts-to-offer';
import { cellsCsv, curveCsv, runsCsv } from './csv';
import { fileName } from './file-name';
import { picturesOf, svgOf } from './pictures';
import { reportOf } from './report';

const subjectOf = (snapshot) => ({ snapshot, baseline: defaultBaseline(snapshot) });
const rowsOf = (csv) => parse(csv, { columns: true });

it.each(filesIn('assets/recordings'))('draws every chart of %s, named as a recording', (file) => {
  const snapshot = snapshotAt(file);
  const pictures = picturesOf(subjectOf(snapshot));
  expect(pictures.length).toBeGreaterThan(1);
  for (const picture of pictures) {
    const { text } = svgOf(picture, snapshot);
    expect(text).toContain(`A recording, made on ${snapshot.machine.gpu.name}`);
    expect(text.replace(/base64,[^"]*/g, '')).not.toMatch(/NaN|undefined|Infinity/);
  }
});

it.each([
  ['textbook-matmul', 'heatmap speedup timeline roofline timers samples source warp'],
  ['textbook-pi', 'convergence error darts speedup roofline timers samples source warp'],
  ['lesson-unified-memory', 'heatmap timeline roofline timers samples sweep source warp'],
  ['textbook-transfer', 'bandwidth timers samples'],
])('%s has its charts without a GPU', (preset, ids) => {
  expect(
    picturesOf(subjectOf(recording(preset)))
      .map(({ id }) => id)
      .join(' '),
  ).toBe(ids);
});

it('writes tidy tables with units', () => {
  const pi = recording('textbook-pi');
  expect(rowsOf(runsCsv(pi)).at(-1)).toMatchObject({
    variant: 'naive',
    hits: '785428',
    block_x: '1024',
    kernel_ms: String(pi.runs.at(-1).timing.kernelMs.median),
  });
  expect(rowsOf(curveCsv(pi)).at(-1)).toMatchObject({ drawn: '1000000', estimate: '3.141712' });
  const tile = unpackTile(recording('textbook-fill').runs.at(-1).picture);
  expect(rowsOf(cellsCsv(tile, { row: 2, col: 3, rows: 1, cols: 2 }))).toMatchObject([
    { row: '2', col: '3', value: '3', thread: '23' },
    { row: '2', col: '4', value: '3', thread: '24' },
  ]);
});

describe.each(HOSTILE_TITLES)('the text %j stays text', (title) => {
  const snapshot = { ...recording('textbook-fill'), title, notes: title };
  snapshot.machine.gpu.name = snapshot.runs[2].variant = title;

  it('in HTML and SVG', () => {
    const html = reportOf(subjectOf(snapshot));
    expect(html).not.toMatch(/<img|<script/);
    expect(html.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))).toContain(
      `<h1>${title}</h1>`,
    );
  });
  it('in CSV', () => expect(rowsOf(runsCsv(snapshot))[0].title).toBe(title.replace(/^=/, "'=")));
  it("in a file's name", () => expect(fileName(title, 'csv')).toMatch(/^[a-z\d][a-z\d-]*\.csv$/));
});

it('compares pairs, and lists what differs between the machines', () => {
  const [before, after] = [recording('stretch-matmul'), recording('stretch-matmul')];
  const steady = (run, ms) => (run.timing.kernelMs = { median: ms, samples: [ms, ms, ms] });
  before.runs.slice(0, 4).forEach((run) => steady(run, 2));
  [1, 4, 2].forEach((ms, index) => steady(after.runs[index], ms));
  after.runs[3].status = 'wrong';
  after.machine.cuda.driverRelease = 'another';
  const { pairs, machine } = compareSnapshots(before, after);
  expect(pairs.slice(0, 4).map(({ verdict }) => verdict)).toEqual([
    'faster',
    'slower',
    'same',
    'cannot tell',
  ]);
  expect(machine).toMatchObject([{ what: 'Driver', subject: 'another' }]);
});

it('gives page faults as figures, in a report and in a table that says it is a recording', () => {
  const snapshot = recording('lesson-unified-memory');
  const { phases, migration } = snapshot.runs[1].profile;
  expect(rowsOf(runsCsv(snapshot))[1]).toMatchObject({
    recording: 'lesson-unified-memory',
    phase_migrate_back_ms: String(phases.at(-1).ms),
    phase_prefetch_ms: '',
    gpu_fault_groups: String(migration.gpuFaultGroups),
  });
  expect(reportOf(subjectOf(snapshot))).toMatch(
    new RegExp(`<h2>Profile</h2>[^]*GPU fault groups[^]*>${migration.cpuFaults}</td></tr>`),
  );
});

it("names a chart's size and its CPU, whatever its title", () => {
  const snapshot = recording('textbook-matmul');
  const words = svgOf(picturesOf(subjectOf(snapshot))[1], snapshot).text.replace(
    /(<[^>]*>)+/g,
    ' ',
  );
  expect(words).toContain('1,024 × 1,024 × 1,024');
  expect(words).toContain(`${snapshot.machine.cpu.name} (${snapshot.machine.cpu.threads} threads)`);
});

it.each(['W', '矩'])('breaks a title of 200 times %s into lines that fit', (letter) => {
  const snapshot = { ...recording('textbook-fill'), title: letter.repeat(200) };
  const { text } = svgOf(picturesOf(subjectOf(snapshot))[0], snapshot);
  const lines = text.match(new RegExp(`${letter}{2,}`, 'g'));
  expect(lines.join('')).toBe(snapshot.title);
  // Each is about as wide as the 12 pixels that it is high.
  expect(12 * Math.max(...lines.map(({ length }) => length))).toBeLessThanOrEqual(912);
});

it("offers first the chart of the tab on show, even if that is a recording's", () => {
  const [own, recorded] = ['textbook-fill', 'sweep-fill-blocks'].map(recording).map(subjectOf);
  const usual = (onShow) => chartsToOffer(own, onShow).usual;
  expect([usual({}).key, usual({ tab: 'timing' }).key]).toEqual(['heatmap', 'timers']);
  const comparedWith = { ...own.snapshot, createdAt: '2020-01-01T00:00:00Z' };
  expect([usual({ comparedWith }).key, usual({ tab: 'compare', comparedWith }).key]).toEqual([
    'heatmap',
    'compare',
  ]);
  expect(usual({ tab: 'sweep', recorded })).toMatchObject({
    label: 'Recording: Time of flat by blockX and blockY',
    snapshot: { recording: 'sweep-fill-blocks' },
  });
});

it('offers no layer of writers for a kernel whose stores are not watched', () => {
  const [tiled, tuned] = ['tiled', 'tuned'].map((name) =>
    recording('stretch-stencil').runs.find(({ variant }) => variant === name),
  );
  expect(layersOf(unpackTile(tiled.picture))).toContain('block');
  expect(layersOf(unpackTile(tuned.picture))).toEqual(['value', 'error']);
});
