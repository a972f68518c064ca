import { provenance } from '#common/views/charts/figure';
import { range, unique } from '#common/base/collections';
import { describeRequest, describeRun } from '#common/model/describe';
import { problemOf } from '#common/model/problems/catalogue';
import { paramFlags } from '#common/views/exports/command-line';
import type { Annotations, Snapshot } from '#common/files/snapshot';
import { findingsOf } from '#common/model/findings';
import { sweepVerdicts } from '#common/views/tables/sweep-verdicts';
import { cellText } from '#common/views/pictures/layers';
import { picturedRun } from '#common/views/pictures/run-to-show';
import { CellState, isExact, MOST_PRINTED_CELLS, unpackTile } from '#common/model/tile';
import { profileTable } from '#common/views/tables/profile';
import { type Finding, type Status, type Run } from '#common/model/run';
import { sweepParams } from '#common/model/sweep';
import { columnsOf, showsCounts, type Column } from '#common/views/tables/table';
import { COUNTS_NOTE } from '#common/views/tables/counts';
import { oneLine, withoutControls } from '#common/base/text';
import { markedLines } from './marked-lines';
import { codeTag, colours, indented, print, table } from './terminal';
import type { Request } from '#common/model/request-schema';
import { kernelOf } from '#common/model/variants';
import { picturedArray } from '#common/model/pictured-array';
import { printExplainHint } from './explain-hint';

const STATUS_COLOURS: Partial<Record<Status, (text: string) => string>> = {
  ok: colours.green,
  wrong: colours.red,
  failed: colours.red,
  refused: colours.yellow,
};
export const paintStatus = (status: Status): string =>
  (STATUS_COLOURS[status] ?? colours.dim)(status);
export const MARKS: Record<Finding['severity'], string> = {
  error: colours.red('✗'),
  warning: colours.yellow('!'),
  note: colours.dim('·'),
};
/** A large sweep has a note or two at every point. */
const MOST_NOTES = 8;

/** A file's fix may name what this version has no flag for. */
function fixFlags(request: Request, { fix }: Finding): string {
  const known = sweepParams(problemOf(request));
  const params = Object.entries(fix?.params ?? {}).filter(
    ([name, value]) => Object.hasOwn(known, name) && known[name]?.schema.safeParse(value).success,
  );
  return paramFlags(request, Object.fromEntries(params)).join(' ');
}

export function printFindings({ request, runs }: Pick<Snapshot, 'request' | 'runs'>): void {
  const all = findingsOf(runs);
  const notes = all.filter(({ finding }) => finding.severity === 'note');
  const hidden = new Set(notes.slice(MOST_NOTES));
  if (all.length > 0) print();
  for (const { finding, runs: found } of all.filter((each) => !hidden.has(each))) {
    const [only, second] = found;
    const who =
      only && !second
        ? describeRun(request, only)
        : unique(found.map(({ variant }) => variant)).join(', ');
    print(
      `${MARKS[finding.severity]} ${oneLine(who)}: ${withoutControls(finding.message)} ${codeTag(finding.code)}`,
    );
    const source = only && kernelOf(request, only.variant, only.params)?.source;
    if (source !== undefined && only)
      for (const line of markedLines(source, finding, only.launch)) print(line);
    const fix = finding.severity === 'error' ? fixFlags(request, finding) : '';
    if (fix) print(`  Fix: ${fix}`);
  }
  if (hidden.size > 0) print(colours.dim(`· ${hidden.size} more notes are in --json.`));
  printExplainHint(all.map(({ finding }) => finding));
}

const CELLS_IN_A_LIST_LINE = 16;

function printOutput(snapshot: Snapshot): void {
  const run = picturedRun(snapshot);
  if (!run?.picture) return;
  const { window, value, state } = unpackTile(run.picture);
  if (!isExact(window) || state.length > MOST_PRINTED_CELLS) return;
  const cell = (point: number) =>
    state[point] === CellState.unwritten
      ? '·'
      : cellText(value[point] ?? NaN) + (state[point] === CellState.wrong ? '!' : '');
  const width = Math.max(...range(state.length).map((point) => cell(point).length));
  const inLine = picturedArray(run)?.isList ? CELLS_IN_A_LIST_LINE : window.width;
  const cells = range(state.length).map((point) => cell(point).padStart(width));
  const rows = range(Math.ceil(cells.length / inLine)).map((row) =>
    cells.slice(row * inLine, (row + 1) * inLine).join(' '),
  );
  const key = [
    state.includes(CellState.unwritten) && '· was never written',
    state.includes(CellState.wrong) && '! is wrong',
  ]
    .filter(Boolean)
    .join(', ');
  print(
    `\nThe output of ${oneLine(describeRun(snapshot.request, run))}${key && ` (${key})`}:\n${indented(rows.join('\n'))}`,
  );
}

function tableOf(columns: Column[], runs: Run[]): string {
  const rows = runs.map((run) =>
    columns.map(({ key, cell }) =>
      key === 'status'
        ? (STATUS_COLOURS[run.status] ?? colours.dim)(cell(run))
        : oneLine(cell(run)),
    ),
  );
  return table(
    rows,
    columns.map(({ heading }) => heading),
    columns.map(({ numeric }) => numeric === true),
  );
}

export function printAnnotations({ title, notes }: Annotations): void {
  if (title) print(colours.bold(oneLine(title)));
  if (notes) print(withoutControls(notes).trimEnd());
  if (title || notes) print();
}

export function printSnapshot(snapshot: Snapshot): void {
  print(colours.bold(describeRequest(snapshot.request)));
  print(`${colours.dim(oneLine(provenance(snapshot)))}\n`);
  print(tableOf(columnsOf(snapshot), snapshot.runs));
  if (showsCounts(snapshot)) print(`\n${colours.dim(COUNTS_NOTE)}`);
  const profile = profileTable(snapshot);
  if (profile.runs.length > 0) print(`\n${tableOf(profile.columns, profile.runs)}`);
  printFindings(snapshot);
  for (const verdict of sweepVerdicts(snapshot)) print(`\n★ ${oneLine(verdict)}`);
  for (const run of snapshot.runs.filter(({ printed }) => printed).slice(0, MOST_NOTES))
    print(
      `\n${oneLine(describeRun(snapshot.request, run))} printed:\n${indented(withoutControls(run.printed ?? '').trimEnd())}`,
    );
  printOutput(snapshot);
}
