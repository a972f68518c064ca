import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { InputError } from '#common/base/errors';
import { readSnapshot } from '#common/files/snapshot';
import { speedupOf } from '#common/measuring/speedup';
import { mutations } from '../../../tests/support/arbitraries';
import { bytesOf, recording } from '../../../tests/support/fixtures';
import { exitStatusOf } from '../exit-status';
import { output } from './output';
import { printAnnotations, printSnapshot } from './print-snapshot';
import { table } from './terminal';

vi.mock('./output');
vi.mock('#common/measuring/speedup', { spy: true });

function printed(snapshot) {
  output.mockClear();
  printAnnotations(snapshot);
  printSnapshot(snapshot);
  return output.mock.calls.join('');
}

it('lines up columns by what the terminal shows', () => {
  const rows = [
    ['矩阵', '1'],
    ['\x1b[31mred\x1b[39m', '100'],
    ['a\nb', ''],
  ];
  expect(table(rows, [], [false, true])).toBe('矩阵    1\n\x1b[31mred\x1b[39m   100\na b');
});

it('does not pad every row to one enormous cell', () => {
  expect(
    table([
      ['a'.repeat(1000), 'b'],
      ['c', 'd'],
    ]).split('\n')[1],
  ).toBe('c  d');
});

it("prints 16,384 runs, and looks for each one's baseline only at its own point", () => {
  const snapshot = recording('textbook-fill');
  const values = Array.from({ length: 1024 }, (_, index) => index + 1);
  const [baseline, other] = ['cpu-tuned', 'naive'].map((name) =>
    snapshot.runs.find(({ variant }) => variant === name),
  );
  snapshot.request.sweep = [{ name: 'rows', values }];
  snapshot.runs = values.flatMap((_, at) =>
    [baseline, ...Array(15).fill(other)].map((run) => ({ ...run, at: [at], picture: undefined })),
  );
  expect(printed(snapshot).match(/^rows .* ok /gm)).toHaveLength(16_384);
  expect(new Set(speedupOf.mock.calls.map(([, among]) => among.length))).toEqual(new Set([1]));
});

it.each(['textbook-fill', 'sweep-add-blocks', 'lesson-unified-memory'])(
  'lets no control character through from any text in %s',
  (preset) => {
    const text = 'x\x1b]0;title\x07\x9b\u202e';
    const snapshot = { ...recording(preset), title: text, notes: text };
    snapshot.machine.gpu.name = snapshot.machine.cpu.name = text;
    for (const run of snapshot.runs) {
      const fix = { label: text, params: { [text]: text, seed: text, grid: text } };
      run.variant += text;
      run.printed = text;
      run.findings.push({ code: text, message: text, severity: 'error', fix });
    }
    const shown = printed(readSnapshot('s', bytesOf(JSON.stringify(snapshot))));
    expect(shown).toContain('x\uFFFD]0;title');
    // Only our own colours may be there, and only on a terminal.
    // eslint-disable-next-line no-control-regex
    expect(shown.replace(/\x1b\[\d+m/g, '')).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  },
);

it('prints any snapshot that opens', () => {
  fc.assert(
    fc.property(mutations(JSON.stringify(recording('textbook-fill'))), (text) => {
      try {
        return printed(readSnapshot('s', bytesOf(text))).includes('Grid fill');
      } catch (error) {
        return error instanceof InputError;
      }
    }),
  );
});

it.each([
  ['unavailable', 2],
  ['refused refused', 2],
  ['skipped', 2],
  ['refused ok', 0],
  ['ok failed', 1],
])('a kernel that is %s beside a right variant exits with %i', (statuses, expected) => {
  const own = statuses.split(' ').map((status) => ({ variant: 'custom', status, findings: [] }));
  const runs = [{ variant: 'cpu-naive', status: 'ok', findings: [] }, ...own];
  expect(exitStatusOf({ runs, request: { sweep: [] } })).toBe(expected);
});
