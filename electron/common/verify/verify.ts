/** Checks snapshots that others have handed in. */
import { describeRequest, describeRun } from '../describe';
import { messageOf } from '../errors';
import { commandLine } from '../exports/command-line';
import { csvOf } from '../exports/csv';
import { readSnapshot, type Snapshot } from '../files/snapshot';
import { outcomeOf } from '../files/summary';
import { machineName } from '../machine';
import { isFaulty, type Run } from '../run';
import { contradictions, fingerprints } from './consistency';
import { disagreement, recomputer, type Checker } from './recompute';

export const LIMITS_OF_VERIFYING =
  'This shows that the answers are right and that each file agrees with itself. It cannot prove who made a file, or that its times were measured.';

export interface Problem {
  kind: 'unreadable' | 'wrong' | 'failed' | 'altered' | 'duplicate' | 'empty';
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
  problems: Problem[];
}

export interface Submission {
  name: string;
  bytes(): Promise<Uint8Array>;
}

async function reportOn(
  file: string,
  snapshot: Snapshot,
  recompute: ReturnType<typeof recomputer>,
): Promise<FileReport> {
  const { request, runs, title, machine } = snapshot;
  const about = (run: Run, what: string) => `${describeRun(request, run)}: ${what}`;
  const problems: Problem[] = [
    ...runs.filter(isFaulty).map((run): Problem => ({
      kind: run.status === 'wrong' ? 'wrong' : 'failed',
      message: about(run, run.findings[0]?.message ?? run.status),
    })),
    ...contradictions(snapshot).map(({ run, what }): Problem => ({
      kind: 'altered',
      message: about(run, `${what}.`),
    })),
  ];
  if (snapshot.recording)
    problems.push({ kind: 'duplicate', message: 'It is a recording that comes with Warpscope.' });
  if (problems.length === 0 && !runs.some(({ status }) => status === 'ok'))
    problems.push({ kind: 'empty', message: 'None of its runs has a result.' });

  const report: FileReport = {
    file,
    title,
    request: describeRequest(request),
    command: commandLine(request),
    machine: machineName(machine),
    outcome: outcomeOf(snapshot),
    recomputed: 0,
    notRecomputed: [],
    problems,
  };
  for (const run of runs.filter(({ status, result }) => status === 'ok' && result)) {
    const right = await recompute(run);
    if (typeof right === 'string') {
      report.notRecomputed.push(about(run, right));
      continue;
    }
    report.recomputed++;
    const difference = disagreement(run, right);
    if (difference) problems.push({ kind: 'altered', message: about(run, `${difference}.`) });
  }
  return report;
}

/** The report names the file already. */
const withoutName = (message: string, file: string): string =>
  message.startsWith(file)
    ? message.slice(file.length).replace(/^[,:] (.)/, (_, first: string) => first.toUpperCase())
    : message;

/** One report for each file, whatever is wrong with it. `onProgress` gets how many are done. */
export async function verifyFiles(
  files: Submission[],
  checker: Checker,
  { signal, onProgress }: { signal?: AbortSignal; onProgress?: (done: number) => void } = {},
): Promise<FileReport[]> {
  const recompute = recomputer(checker);
  const reports: FileReport[] = [];
  const owners = new Map<string, FileReport>();
  for (const submission of files) {
    if (signal?.aborted) break;
    const file = submission.name;
    try {
      const snapshot = readSnapshot(file, await submission.bytes());
      const report = await reportOn(file, snapshot, recompute);
      // Two people who export the same recording have not copied from each other.
      const prints = snapshot.recording ? [] : fingerprints(snapshot);
      for (const twin of new Set(prints.flatMap((print) => owners.get(print) ?? []))) {
        report.problems.push({
          kind: 'duplicate',
          message: `It has the same runs as ${twin.file}.`,
        });
        twin.problems.push({ kind: 'duplicate', message: `It has the same runs as ${file}.` });
      }
      for (const print of prints) if (!owners.has(print)) owners.set(print, report);
      reports.push(report);
    } catch (error) {
      reports.push({
        file,
        recomputed: 0,
        notRecomputed: [],
        problems: [{ kind: 'unreadable', message: withoutName(messageOf(error), file) }],
      });
    }
    onProgress?.(reports.length);
  }
  return reports;
}

export const verdictOn = ({ problems, notRecomputed }: FileReport): string =>
  [...new Set(problems.map(({ kind }) => kind))].join(', ') ||
  (notRecomputed.length > 0 ? 'ok in part' : 'ok');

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

/** In a folder, a snapshot may have any name. Only what systems and documents leave about is passed over. */
export const isSubmission = (name: string): boolean =>
  !/^(\.|__MACOSX$|Thumbs\.db$|desktop\.ini$)|\.(pdf|docx?|odt|md|html?|csv|xlsx?|png|jpe?g|svg|cuh?)$/i.test(
    name,
  );
