import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { Option, type Command } from 'commander';
import { InputError } from '#common/base/errors';
import { writeJson } from '#common/files/json';
import { oneLine } from '#common/base/text';
import {
  isSubmission,
  isSystemClutter,
  LEFT_OUT,
  LIMITS_OF_VERIFYING,
  remarksOn,
  reportsCsv,
  summaryOf,
  toneOf,
  verdictOn,
  verifyFiles,
  type FileReport,
} from '#common/verify/verify';
import { readBytes } from '../../host/disk/files';
import { UNWATCHED } from '../../host/lab';
import { optionsFrom } from '../arguments/request-flags';
import { colours, indented, output, print, progressBar, table, tell } from '../printing/terminal';
import { withLab } from '../with-lab';

interface Found {
  file: string;
  wanted: boolean;
}

/** Links to folders are not followed, so there is no loop. What cannot be listed is reported as a file. */
async function filesIn(given: string): Promise<Found[]> {
  const entries = await readdir(given, { withFileTypes: true }).catch(() => undefined);
  if (!entries) return [{ file: given, wanted: true }];
  const found: Found[] = [];
  for (const entry of entries.sort((a, b) =>
    a.name.localeCompare(b.name, 'en', { numeric: true }),
  )) {
    const file = path.join(given, entry.name);
    if (entry.isDirectory() && !isSystemClutter(entry.name)) {
      found.push(...(await filesIn(file)));
    } else {
      // Reading a pipe would wait for ever. A broken link is kept, to be reported.
      const isPlain = (await stat(file).catch(() => undefined))?.isFile() ?? true;
      found.push({ file, wanted: isPlain && isSubmission(entry.name) });
    }
  }
  return found;
}

/** Each file once. One that is named by itself is checked, whatever it is called. */
async function sortOut(given: string[]): Promise<{ files: string[]; leftOut: string[] }> {
  const found = (await Promise.all(given.map(filesIn))).flat();
  const byPath = (wanted: boolean) =>
    new Map(
      found.filter((each) => each.wanted === wanted).map(({ file }) => [path.resolve(file), file]),
    );
  const files = byPath(true);
  const leftOut = [...byPath(false)].flatMap(([place, file]) => (files.has(place) ? [] : file));
  return { files: [...files.values()], leftOut };
}

const leftOutText = (leftOut: string[]): string =>
  `${LEFT_OUT}:\n${indented(leftOut.map(oneLine).join('\n'))}`;

const COLOURS = { good: colours.green, partial: colours.yellow, bad: colours.red };

function printReports(reports: FileReport[], leftOut: string[]): void {
  const rows = reports.map((report) => [
    oneLine(report.file),
    COLOURS[toneOf(report)](verdictOn(report)),
    ...[report.request, report.outcome, report.machine].map((text) => oneLine(text ?? '')),
  ]);
  print(table(rows, ['File', 'Verdict', 'Request', 'Runs', 'Machine']));
  for (const report of reports) {
    const lines = remarksOn(report).map(oneLine);
    if (lines.length > 0)
      print(`\n${colours.bold(oneLine(report.file))}\n${indented(lines.join('\n'))}`);
  }
  if (leftOut.length > 0) print(`\n${leftOutText(leftOut)}`);
  print(`\n${summaryOf(reports, leftOut)}. ${LIMITS_OF_VERIFYING}`);
}

const verify = (given: string[], flags: { format: string; json?: boolean; budget?: string }) =>
  withLab(async (lab, signal) => {
    const { budgetSeconds } = optionsFrom(flags);
    const { files, leftOut } = await sortOut(given);
    if (files.length === 0) {
      const others = leftOut.length > 0 ? ` ${leftOutText(leftOut)}` : '';
      throw new InputError(`There are no files to check in ${given.join(', ')}.${others}`);
    }

    const { variants } = await lab.describe(undefined, UNWATCHED);
    const reports = await verifyFiles(
      files.map((name) => ({ name, bytes: () => readBytes(name) })),
      {
        variants,
        budgetSeconds,
        run: async (job, deadline) =>
          (await lab.run({ ...job, keep: false }, { ...UNWATCHED, signal: deadline })).snapshot,
        recordings: async (experiment) => lab.recordings(experiment, UNWATCHED),
      },
      {
        signal,
        onProgress: (done, share) =>
          progressBar.show((done + share) / files.length, files[done] ?? ''),
      },
    );
    progressBar.clear();

    if (flags.json || flags.format === 'json') {
      output(
        writeJson({
          files: reports.map((report) => ({ ...report, verdict: verdictOn(report) })),
          leftOut,
          note: LIMITS_OF_VERIFYING,
        }),
      );
    } else if (flags.format === 'csv') {
      output(reportsCsv(reports));
      if (leftOut.length > 0) tell(leftOutText(leftOut));
      tell(`${summaryOf(reports, leftOut)}. ${LIMITS_OF_VERIFYING}`);
    } else {
      printReports(reports, leftOut);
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
    .option(
      '--budget <seconds>',
      'The longest to spend on recomputing one answer; a file gets three times that (default: 10)',
    )
    .action(verify);
}
