/** Checks snapshots that others have handed in. */
import { messageOf } from '../base/errors';
import { type Snapshot } from '../files/snapshot';
import { secondsForFile } from './answers';
import { isAmong, twinFinder, type Twin } from './duplicates';
import { reportOn } from './one-file';
import { recomputer, type Checker } from './recompute';
import type { FileReport, FileFault } from './report';
import { isOfProgram, readAnySnapshot } from '../files/program-snapshot';
import { reportOnProgram } from './program';
import { problemKey } from '../model/problems/problem-key';

export * from './report';

export interface HandedInSnapshot {
  name: string;
  bytes(): Promise<Uint8Array>;
}

interface Watcher {
  signal?: AbortSignal;
  /** Gets how many files are done, and how far the next one has come, from 0 to 1. */
  onProgress?: (done: number, share: number) => void;
}

/** The report names the file already. */
const withoutName = (message: string, file: string): string =>
  message.startsWith(file)
    ? message.slice(file.length).replace(/^[,:] (.)/, (_, first: string) => first.toUpperCase())
    : message;

const unread = (file: string, problem: FileFault): FileReport => ({
  file,
  recomputed: 0,
  notRecomputed: [],
  problems: [problem],
});

const INTERRUPTED: FileFault = {
  kind: 'interrupted',
  message: 'The check was stopped before it was done with this file.',
};

/** Gives `work` a signal that aborts after so long, or with `outer`. */
async function withDeadline<Result>(
  seconds: number,
  outer: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const abort = () => controller.abort();
  const timer = setTimeout(abort, 1000 * seconds);
  outer?.addEventListener('abort', abort);
  if (outer?.aborted) abort();
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener('abort', abort);
  }
}

function markTwins(report: FileReport, { owner, certain }: Twin<FileReport>): void {
  const like = ({ file }: FileReport): FileFault => ({
    kind: 'duplicate',
    message: certain
      ? `It has the same runs as ${file}.`
      : `It has the same runs as ${file}, and no time or id to tell a copy from a second run.`,
  });
  report.problems.push(like(owner));
  owner.problems.push(like(report));
}

/** One report for each file, whatever is wrong with it, and also when the check is stopped. */
export async function verifyFiles(
  files: HandedInSnapshot[],
  checker: Checker,
  { signal, onProgress }: Watcher = {},
): Promise<FileReport[]> {
  const recompute = recomputer(checker);
  const twinsOf = twinFinder<FileReport>();
  const recordings = new Map<string, Snapshot[]>();
  const reports: FileReport[] = [];

  async function isRecording(snapshot: Snapshot): Promise<boolean> {
    const experiment = problemKey(snapshot.request);
    const known = recordings.get(experiment) ?? (await checker.recordings?.(experiment)) ?? [];
    recordings.set(experiment, known);
    return Boolean(snapshot.recording) || isAmong(snapshot, known);
  }

  async function verifyFile(file: HandedInSnapshot): Promise<FileReport> {
    const { name } = file;
    const snapshot = readAnySnapshot(name, await file.bytes());
    if (isOfProgram(snapshot)) {
      const report = reportOnProgram(name, snapshot);
      for (const twin of twinsOf(snapshot, report)) markTwins(report, twin);
      return report;
    }
    const report = await withDeadline(secondsForFile(checker.budgetSeconds), signal, (deadline) =>
      reportOn(name, snapshot, {
        checker,
        recompute,
        signal: deadline,
        onProgress: (share) => onProgress?.(reports.length, share),
      }),
    );
    if (signal?.aborted) {
      report.notRecomputed = [];
      report.problems.push(INTERRUPTED);
    }
    // Two people who export the same recording have not copied from each other.
    if (await isRecording(snapshot)) {
      const message = 'It is a recording that comes with Warpscope.';
      report.problems.push({ kind: 'duplicate', message });
    } else {
      for (const twin of twinsOf(snapshot, report)) markTwins(report, twin);
    }
    return report;
  }

  for (const file of files) {
    const { name } = file;
    reports.push(
      signal?.aborted
        ? unread(name, INTERRUPTED)
        : await verifyFile(file).catch((error: unknown) =>
            unread(name, { kind: 'unreadable', message: withoutName(messageOf(error), name) }),
          ),
    );
    onProgress?.(reports.length, 0);
  }
  return reports;
}

/** What systems leave about: a hidden file or folder, or one of their own. */
export const isSystemClutter = (name: string): boolean =>
  /^(\.|__MACOSX$|Thumbs\.db$|desktop\.ini$)/i.test(name);

/** In a folder, a snapshot may have any name. Only clutter and documents are left out. */
export const isSubmission = (name: string): boolean =>
  !isSystemClutter(name) && !/\.(pdf|docx?|odt|md|html?|csv|xlsx?|png|jpe?g|svg|cuh?)$/i.test(name);

export const LEFT_OUT = 'Left out, as documents, hidden files or not plain files';
