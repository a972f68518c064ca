import path from 'node:path';
import type { Command } from 'commander';
import { compareSnapshots, type SnapshotComparison } from '#common/views/tables/compare';
import {
  CONDITIONS,
  runsThatAre,
  whyUndecided,
  type Condition,
} from '#common/views/tables/compare-gate';
import {
  newlyWrong,
  NOISE_NOTE,
  NOTHING_TO_PAIR,
  pairTablesOf,
  someOf,
  type PairTable,
} from '#common/views/tables/compare-table';
import { InputError } from '#common/base/errors';
import { writeJson } from '#common/files/json';
import type { Snapshot } from '#common/files/snapshot';
import { readName } from '#common/base/params/param';
import { oneLine } from '#common/base/text';
import { writeWhole } from '../../host/disk/files';
import { repeatable } from '../arguments/request-flags';
import { colours, indented, output, print, table, tell } from '../printing/terminal';
import { withLab } from '../with-lab';
import { findSnapshot } from './history';
import { isOfProgram } from '#common/files/program-snapshot';
import { compareProgramSnapshots } from '../program-snapshots';

interface CompareFlags {
  json?: boolean;
  out?: string;
  failOn?: string[];
}

const FORMATS = ['html', 'csv', 'svg', 'png'] as const;

async function exported(
  format: (typeof FORMATS)[number],
  baseline: Snapshot,
  subject: Snapshot,
): Promise<string | Uint8Array> {
  // The chart library takes a while to load, so only an export loads it.
  const { comparisonCsv, comparisonPicture, comparisonReport } =
    await import('#common/views/exports/comparison');
  if (format === 'html') return comparisonReport(baseline, subject);
  if (format === 'csv') return comparisonCsv(baseline, subject);
  const picture = comparisonPicture(baseline, subject);
  if (!picture) throw new InputError('There is no chart: no pair of runs has times.');
  const svg = (await import('#common/views/exports/pictures')).svgOf(picture, subject).text;
  return format === 'svg' ? svg : (await import('../png')).pngOf(svg);
}

function printPairs({ pairs, columns, note }: PairTable): void {
  print();
  print(
    table(
      pairs.map((pair) => columns.map(({ cell }) => oneLine(cell(pair)))),
      columns.map(({ heading }) => heading),
      columns.map(({ numeric }) => numeric === true),
    ),
  );
  if (note) print(`\n${note}`);
}

function printComparison(comparison: SnapshotComparison, baseline: string, subject: string): void {
  const { pairs, unpaired, machine } = comparison;
  print(`${colours.bold(subject)} against the baseline ${colours.bold(baseline)}`);
  if (pairs.length === 0) print(`\n${NOTHING_TO_PAIR}`);
  pairTablesOf(pairs).forEach(printPairs);
  const alarm = newlyWrong(comparison);
  if (alarm) print(`\n${colours.red(oneLine(alarm))}`);
  if (pairs.some(({ kernelMs }) => kernelMs?.verdict === 'cannot tell')) print(`\n${NOISE_NOTE}`);
  for (const [file, names] of [
    [baseline, unpaired.baseline],
    [subject, unpaired.subject],
  ] as const) {
    if (names.length > 0) print(`\nOnly in ${file}: ${oneLine(someOf(names))}`);
  }
  const differences = machine.map(({ what, baseline: before, subject: after }) =>
    [what, before, '→', after].map(oneLine),
  );
  print(
    machine.length > 0
      ? `\nThe machines differ:\n${indented(table(differences))}`
      : '\nThe machines are alike.',
  );
}

function exitStatus(
  conditions: Condition[],
  comparison: SnapshotComparison,
  baseline: Snapshot,
  subject: Snapshot,
): number {
  const met = conditions.filter((condition) => runsThatAre(condition, comparison).length > 0);
  for (const condition of met)
    tell(`--fail-on ${condition}: ${oneLine(someOf(runsThatAre(condition, comparison)))}`);
  if (met.length > 0) return 1;
  for (const condition of conditions) {
    const why = whyUndecided(condition, comparison, baseline, subject);
    if (why) throw new InputError(`--fail-on ${condition} cannot be checked. ${oneLine(why)}`);
  }
  return 0;
}

const compare = (baselineName: string, subjectName: string, { json, out, failOn }: CompareFlags) =>
  withLab(async (lab) => {
    const conditions = (failOn ?? [])
      .flatMap((names) => names.split(','))
      .map((name) => readName(name, CONDITIONS, 'something to --fail-on'));
    const format = out && readName(path.extname(out).slice(1), FORMATS, 'an extension for --out');
    const baseline = await findSnapshot(lab, baselineName);
    const subject = await findSnapshot(lab, subjectName);
    if (isOfProgram(baseline) && isOfProgram(subject))
      return compareProgramSnapshots(baseline, subject, { json, out, conditions });
    if (isOfProgram(baseline) || isOfProgram(subject))
      throw new InputError(
        'One is the snapshot of a checked program, and the other of an experiment.',
      );
    const comparison = compareSnapshots(baseline, subject);

    if (json) output(writeJson(comparison));
    else printComparison(comparison, oneLine(baselineName), oneLine(subjectName));
    if (out && format) await writeWhole(out, await exported(format, baseline, subject));
    return exitStatus(conditions, comparison, baseline, subject);
  });

export function addCompare(program: Command): void {
  program
    .command('compare <baseline> <snapshot>')
    .description('say of each run whether it is faster, slower, the same, or has become wrong')
    .option('--json', 'Print JSON')
    .option('--out <file>', `Also write the comparison, as ${FORMATS.join(', ')}`)
    .option(
      '--fail-on <slower,wrong>',
      'Exit with 1 if a run is slower, or wrong, and with 2 if that cannot be checked',
      repeatable,
    )
    .action(compare);
}
