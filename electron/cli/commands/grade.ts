import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { Option, type Command } from 'commander';
import { InputError } from '#common/base/errors';
import { count, plural } from '#common/base/format';
import type { Pair } from '#common/base/params/param';
import { withByteOrderMark } from '#common/base/text';
import { feedbackPages } from '#common/grading/feedback-page';
import { classCsv, classJson, gradescopeJson, gradescopeRefusal } from '#common/grading/formats';
import { gradeClass, type ClassOrder } from '#common/grading/grade-class';
import { isZip } from '#common/grading/handed-in';
import { hasFullMarks, marksOf } from '#common/grading/marks';
import { NO_HIDDEN_CASES, type ClassReport } from '#common/grading/report';
import { NothingToGrade } from '#common/grading/submissions';
import { launchParams, seed } from '#common/model/problems/standard-params';
import { DEFAULT_OPTIONS } from '#common/model/request-schema';
import { checkWritable, failedTo, writeWhole } from '../../host/disk/files';
import { handedInFiles } from '../../host/disk/handed-in-files';
import type { Lab } from '../../host/lab';
import { namingOption, optionsFrom } from '../arguments/request-flags';
import { leftOutText, printGrades } from '../printing/print-grades';
import { problemArgument } from '../arguments/problem-argument';
import { output, progressBar, tell } from '../printing/terminal';
import { addServerOptions, type ServerFlags } from '../arguments/server-flags';
import { withLabOn } from '../with-lab';

const WRITERS = { csv: classCsv, json: classJson, gradescope: gradescopeJson };
const LOG_EVERY_MS = 10_000;

interface GradeFlags extends ServerFlags {
  format?: 'table' | keyof typeof WRITERS;
  json?: boolean;
  out?: string;
  feedback?: string;
  seed?: string;
  block?: string;
  device?: string;
  budget?: string;
}

function formatOf({ format, json, out }: GradeFlags): NonNullable<GradeFlags['format']> {
  const byName = out && (/\.json$/i.test(out) ? 'json' : 'csv');
  if (out && format === 'table')
    throw new InputError('--out writes csv, json or gradescope. The table is printed beside it.');
  return format ?? (json ? 'json' : byName || 'table');
}

/** A terminal gets a bar, and a log a line now and then. */
function progressReporter(): (done: number, total: number) => void {
  let last = performance.now();
  return (done, total) => {
    const label = `Graded ${count(Math.floor(done))} of ${plural(total, 'submission')}`;
    progressBar.show(done / total, label);
    if (process.stderr.isTTY || performance.now() - last < LOG_EVERY_MS) return;
    last = performance.now();
    tell(label);
  };
}

async function writeFeedback(report: ClassReport, folder: string): Promise<void> {
  let pages = 0;
  for await (const { name, html } of feedbackPages(report)) {
    await writeWhole(path.join(folder, name), html);
    pages++;
  }
  tell(`Wrote ${plural(pages, 'page')} of feedback to ${folder}.`);
}

async function orderFrom(problem: string, given: string[], flags: GradeFlags): Promise<ClassOrder> {
  const read = <Value>(name: 'seed' | 'block', param: { read(input: unknown): Value }) =>
    flags[name] === undefined
      ? undefined
      : namingOption(`--${name}`, () => param.read(flags[name]));
  const files = await handedInFiles(given);
  if (/\.warpscope$/i.test(problem) && (files.length > 1 || files.some(isZip)))
    tell(`${NO_HIDDEN_CASES} To mark a class, name the problem's folder.`);
  return {
    options: optionsFrom(flags),
    seed: read('seed', seed),
    block: read<Pair>('block', launchParams([1, 1]).block),
    on: await problemArgument(problem),
    files,
    chosen: given.map((name) => path.resolve(name)).sort(),
    engines: flags.srun === undefined ? 1 : Number(flags.jobs ?? 1),
    owner: flags.format === 'gradescope' ? { name: 'Your submission' } : undefined,
  };
}

async function gradeAndReport(
  lab: Lab,
  order: ClassOrder,
  flags: GradeFlags,
  signal: AbortSignal,
): Promise<number> {
  const { out, feedback } = flags;
  const format = formatOf(flags);
  // Better to hear of a mistyped folder now than after a whole class.
  if (out) await checkWritable(out);
  if (feedback) await mkdir(feedback, { recursive: true }).catch(failedTo('make', feedback));
  const deliver = async (text: string) =>
    out ? writeWhole(out, format === 'csv' ? withByteOrderMark(text) : text) : output(text);

  const onNews = (news: string) => (progressBar.clear(), tell(news));
  let report: ClassReport;
  try {
    report = await gradeClass(lab, order, { signal, onProgress: progressReporter(), onNews });
  } catch (error) {
    if (format !== 'gradescope' || !(error instanceof NothingToGrade)) throw error;
    await deliver(gradescopeRefusal(error.message));
    return 0;
  } finally {
    progressBar.clear();
  }

  // Gradescope would take the cases that were not reached for failed ones.
  if (format === 'gradescope' && !report.isComplete) return 1;
  if (format !== 'table') await deliver(WRITERS[format](report));
  if (format === 'table' || (out && format !== 'gradescope')) await printGrades(report);
  else if (format === 'csv' && report.leftOut.length > 0) tell(leftOutText(report));
  if (feedback) await writeFeedback(report, feedback);
  if (!report.isComplete && report.graded.length > 1)
    tell('The grading was stopped. The same command goes on from here.');
  const { assignment, graded } = report;
  const isPerfect = graded.every(({ results }) => hasFullMarks(marksOf(assignment, results)));
  return Number(!isPerfect && format !== 'gradescope');
}

const grade = (problem: string, given: string[], flags: GradeFlags) =>
  withLabOn(flags)(async (lab, signal) =>
    gradeAndReport(lab, await orderFrom(problem, given, flags), flags, signal),
  );

export function addGrade(program: Command): void {
  addServerOptions(program.command('grade'))
    .description("test your solution, or a whole class's, on every case of a problem")
    .argument('<problem>', "A built-in problem's name, a problem's folder, or a packed problem")
    .argument('<file|folder|zip...>', 'Kernels, or snapshots that carry one')
    .addOption(
      new Option('--format <format>', 'How to give the marks (default: table)').choices([
        'table',
        ...Object.keys(WRITERS),
      ]),
    )
    .option('--json', 'The same as --format json')
    .option('--out <file>', 'Write the marks to a file, such as marks.csv')
    .option('--feedback <folder>', 'Write a page of feedback for each student')
    .option('--seed <n>', 'Repeat an earlier grading; by default, a fresh seed is drawn')
    .option('--block <XxY>', 'The block for the kernels and cases that set none')
    .option('--device <auto|cpu|gpu|gpu:N>', 'cpu replays the kernels', DEFAULT_OPTIONS.device)
    .option(
      '--budget <seconds>',
      `Raise it for larger cases, or slower kernels (default: ${DEFAULT_OPTIONS.budgetSeconds})`,
    )
    .addHelpText(
      'after',
      `
Examples:
  warpscope grade matmul my.cu
  warpscope grade ./saxpy submissions.zip --out marks.csv --feedback feedback

Exit status: 0 if all have full marks, and as gradescope whatever the marks; otherwise 1; 2 for bad
input; 130 if interrupted, after which the same command goes on.`,
    )
    .action(grade);
}
