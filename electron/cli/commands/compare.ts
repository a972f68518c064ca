import type { Command } from 'commander';
import { compareSnapshots, NOTHING_TO_PAIR, PAIR_COLUMNS } from '#common/compare';
import { writeJson } from '#common/files/json';
import { colours, indented, print, table, tame } from '../terminal';
import { withLab } from '../with-lab';
import { findSnapshot } from './history';

const compare = (baseline: string, subject: string, { json }: { json?: boolean }) =>
  withLab(async (lab) => {
    const comparison = compareSnapshots(
      await findSnapshot(lab, baseline),
      await findSnapshot(lab, subject),
    );
    if (json) return void process.stdout.write(writeJson(comparison));
    const { pairs, unpaired, machine } = comparison;

    print(`${colours.bold(tame(subject))} against the baseline ${colours.bold(tame(baseline))}\n`);
    const columns = PAIR_COLUMNS.filter(({ cell }) => pairs.some(cell));
    const rows = pairs.map((pair) => columns.map(({ cell }) => tame(cell(pair))));
    print(
      pairs.length > 0
        ? table(
            rows,
            columns.map(({ heading }) => heading),
            columns.map(({ numeric }) => numeric === true),
          )
        : NOTHING_TO_PAIR,
    );
    for (const [file, names] of [
      [baseline, unpaired.baseline],
      [subject, unpaired.subject],
    ] as const) {
      if (names.length > 0) print(tame(`\nOnly in ${file}: ${names.join('; ')}`));
    }
    const differences = machine.map(({ what, baseline: before, subject: after }) =>
      [what, before, '→', after].map(tame),
    );
    print(
      machine.length > 0
        ? `\nThe machines differ:\n${indented(table(differences))}`
        : '\nThe machines are alike.',
    );
  });

export function addCompare(program: Command): void {
  program
    .command('compare <baseline> <snapshot>')
    .description('say of each run whether it is faster, slower or the same as in the baseline')
    .option('--json', 'Print JSON')
    .action(compare);
}
