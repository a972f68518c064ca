import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { Option, type Command } from 'commander';
import { InputError } from '#common/errors';
import { writeJson } from '#common/files/json';
import { plural } from '#common/format';
import {
  isSubmission,
  LIMITS_OF_VERIFYING,
  reportsCsv,
  verdictOn,
  verifyFiles,
  type FileReport,
} from '#common/verify/verify';
import { readBytes } from '../../host/files';
import { UNWATCHED } from '../../host/lab';
import { optionsFrom } from '../flags';
import { colours, indented, print, progressBar, table, tame, tell } from '../terminal';
import { withLab } from '../with-lab';

/** Links to folders are not followed, so there is no loop. What cannot be listed is reported as a file. */
async function filesIn(given: string): Promise<string[]> {
  const isFolder = (await stat(given).catch(() => undefined))?.isDirectory();
  const entries = isFolder
    ? await readdir(given, { withFileTypes: true }).catch(() => undefined)
    : undefined;
  if (!entries) return [given];
  const files: string[] = [];
  for (const entry of entries.sort((a, b) =>
    a.name.localeCompare(b.name, 'en', { numeric: true }),
  )) {
    const file = path.join(given, entry.name);
    if (!isSubmission(entry.name)) continue;
    if (entry.isDirectory()) files.push(...(await filesIn(file)));
    else if (entry.isFile() || entry.isSymbolicLink()) files.push(file);
  }
  return files;
}

function printReports(reports: FileReport[]): void {
  const rows = reports.map((report) => [
    tame(report.file),
    (report.problems.length > 0 ? colours.red : colours.green)(verdictOn(report)),
    ...[report.request, report.outcome, report.machine].map((text) => tame(text ?? '')),
  ]);
  print(table(rows, ['File', 'Verdict', 'Request', 'Runs', 'Machine']));
  for (const { file, problems, notRecomputed } of reports) {
    const lines = [
      ...problems.map(({ kind, message }) => `${kind}: ${message}`),
      ...notRecomputed.map((why) => `not recomputed: ${why}`),
    ];
    if (lines.length > 0)
      print(`\n${colours.bold(tame(file))}\n${indented(tame(lines.join('\n')))}`);
  }
  const faulty = reports.filter(({ problems }) => problems.length > 0).length;
  print(`\n${plural(reports.length, 'file')}, ${faulty} with problems. ${LIMITS_OF_VERIFYING}`);
}

const verify = (given: string[], flags: { format: string; json?: boolean; budget?: string }) =>
  withLab(async (lab, signal) => {
    const { budgetSeconds } = optionsFrom(flags);
    const found = (await Promise.all(given.map(filesIn))).flat();
    const files = [...new Map(found.map((file) => [path.resolve(file), file])).values()];
    if (files.length === 0) throw new InputError(`There are no files in ${given.join(', ')}.`);

    const { variants } = await lab.describe(undefined, UNWATCHED);
    const reports = await verifyFiles(
      files.map((name) => ({ name, bytes: () => readBytes(name) })),
      {
        variants,
        budgetSeconds,
        run: async (job) =>
          (await lab.run({ ...job, keep: false }, { ...UNWATCHED, signal })).snapshot,
      },
      { signal, onProgress: (done) => progressBar.show(done / files.length, files[done] ?? '') },
    );
    progressBar.clear();

    if (flags.json || flags.format === 'json') {
      process.stdout.write(
        writeJson({
          files: reports.map((report) => ({ ...report, verdict: verdictOn(report) })),
          note: LIMITS_OF_VERIFYING,
        }),
      );
    } else if (flags.format === 'csv') {
      process.stdout.write(reportsCsv(reports));
      tell(LIMITS_OF_VERIFYING);
    } else {
      printReports(reports);
    }
    return Number(reports.some(({ problems }) => problems.length > 0));
  });

export function addVerify(program: Command): void {
  program
    .command('verify <snapshot|folder...>')
    .description('check handed-in snapshots for wrong runs, altered results and duplicates')
    .addOption(
      new Option('--format <format>', 'How to print the report')
        .choices(['table', 'csv', 'json'])
        .default('table'),
    )
    .option('--json', 'The same as --format json')
    .option('--budget <seconds>', 'The longest to spend on recomputing one answer (default: 10)')
    .action(verify);
}
