/** What verifying found, and how it is put. */
import { csvOf } from '../views/exports/csv';
import { count, plural } from '../base/format';

export const LIMITS_OF_VERIFYING =
  '"ok" means that the answers are right and that the file agrees with itself. It cannot prove who made a file, or that its times were measured.';

export interface FileFault {
  kind:
    | 'unreadable'
    | 'wrong'
    | 'failed'
    | 'refused'
    | 'altered'
    | 'duplicate'
    | 'empty'
    | 'interrupted';
  message: string;
}

export interface FileReport {
  file: string;
  title?: string;
  request?: string;
  /** Repeats the request, and so shows each parameter that is not the default. */
  command?: string;
  machine?: string;
  outcome?: string;
  /** Runs whose answer was worked out again here. */
  recomputed: number;
  notRecomputed: string[];
  problems: FileFault[];
}

export const verdictOn = ({ problems, notRecomputed }: FileReport): string =>
  [...new Set(problems.map(({ kind }) => kind))].join(', ') ||
  (notRecomputed.length > 0 ? 'ok in part' : 'ok');

/** Only a file that was checked whole is good. */
export function toneOf({ problems, notRecomputed }: FileReport): 'good' | 'partial' | 'bad' {
  if (problems.some(({ kind }) => kind !== 'interrupted')) return 'bad';
  return problems.length + notRecomputed.length > 0 ? 'partial' : 'good';
}

const MOST_REMARKS = 10;

function shortened(remarks: string[]): string[] {
  if (remarks.length <= MOST_REMARKS + 1) return remarks;
  const rest = `…and ${count(remarks.length - MOST_REMARKS)} more.`;
  return [...remarks.slice(0, MOST_REMARKS), rest];
}

/** The first few of each kind, each after its kind's name if `named`. JSON and CSV have them all. */
export const remarksOn = (
  { problems, notRecomputed }: FileReport,
  { named = true } = {},
): string[] => [
  ...[...new Set(problems.map(({ kind }) => kind))].flatMap((kind) =>
    shortened(
      problems
        .filter((each) => each.kind === kind)
        .map(({ message }) => (named ? `${kind}: ${message}` : message)),
    ),
  ),
  ...shortened(notRecomputed.map((why) => `${named ? 'not' : 'Not'} recomputed: ${why}`)),
];

/** Such as "12 files, 3 with problems, 1 checked only in part". `joint` follows the first count. */
export function summaryOf(reports: FileReport[], leftOut: string[], joint = ', '): string {
  const howMany = (wanted: (report: FileReport) => boolean) => reports.filter(wanted).length;
  const unfinished = howMany(({ problems }) => problems.some(({ kind }) => kind === 'interrupted'));
  const bad = howMany((report) => toneOf(report) === 'bad');
  const partial = howMany((report) => verdictOn(report) === 'ok in part');
  const counts = [
    unfinished > 0 && `stopped with ${count(unfinished)} not checked`,
    (bad > 0 || unfinished === 0) && `${count(bad)} with problems`,
    partial > 0 && `${count(partial)} checked only in part`,
  ];
  const rest = leftOut.length > 0 ? `; ${plural(leftOut.length, 'other')} left out` : '';
  return plural(reports.length, 'file') + joint + counts.filter(Boolean).join(', ') + rest;
}

export const reportsCsv = (reports: FileReport[]): string =>
  csvOf(
    reports.map((report) => ({
      file: report.file,
      verdict: verdictOn(report),
      title: report.title,
      request: report.request,
      machine: report.machine,
      runs: report.outcome,
      recomputed_runs: report.recomputed,
      problems: report.problems.map(({ message }) => message).join(' '),
      not_recomputed: report.notRecomputed.join('; '),
      command: report.command,
    })),
  );
