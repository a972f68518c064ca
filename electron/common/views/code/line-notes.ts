/** What stands beside the lines of a kernel. */
import type { Subject } from '../charts/figure';
import { isOwnRun } from '../../model/source/own-kernel';
import type { InvolvedThread } from '../../model/replay';
import type { Finding, Run } from '../../model/run';
import type { LaunchShape } from './replayed';
import type { Snapshot } from '../../files/snapshot';
import { isBuiltInKernel, kernelOf } from '../../model/variants';
import { APP } from '../../protocol/session';

export interface LineNote {
  line: number;
  tone: 'bad' | 'advice' | 'plain';
  /** Which end of a race it is, counting from 1. */
  end?: number;
  text: string;
  /** The place among the run's findings of the one that it speaks for. */
  finding?: number;
  code?: Finding['code'];
}

/** The run of the user's kernel that is being looked at, or else the one with most to say. */
export function ownRunOf({ snapshot, focus }: Subject): Run | undefined {
  if (focus && isOwnRun(focus)) return focus;
  const own = snapshot.runs.filter(isOwnRun);
  return own.find(({ findings }) => findings.some(({ lines }) => lines?.length)) ?? own[0];
}

/** The same, but a textbook kernel counts too: if it is in focus, or the user has none. */
export function explainedRunOf(subject: Subject): Run | undefined {
  const { snapshot, focus } = subject;
  return focus?.costs ? focus : (ownRunOf(subject) ?? snapshot.runs.find(({ costs }) => costs));
}

/** The text in which a run's lines count. Another version's built-in kernel may have had other lines. */
export const sourceOfRun = ({ app, request }: Snapshot, run: Run): string | undefined =>
  isBuiltInKernel(run) && app.version !== APP.version
    ? undefined
    : kernelOf(request, run.variant, {})?.source;

/** Along a single row, one number says it all. */
export const coordinates = ([x, y, z]: readonly number[], shape?: readonly number[]): string =>
  (shape?.[2] ?? 1) > 1 ? `(${x},${y},${z})` : shape?.[1] === 1 ? String(x) : `(${x},${y})`;

export const describeThread = (
  { block, thread }: Pick<InvolvedThread, 'block' | 'thread'>,
  launch: LaunchShape | undefined,
): string =>
  `Thread ${coordinates(thread, launch?.block)} of block ${coordinates(block, launch?.grid)}`;

export function notesOfFinding(
  { code, message, severity, lines = [], threads = [] }: Finding,
  finding: number,
  launch: LaunchShape | undefined,
): LineNote[] {
  const [first, ...others] = lines;
  if (first === undefined) return [];
  const tone = severity === 'error' ? 'bad' : 'advice';
  const ends = threads.length > 1 ? threads : [];
  const beginsHere = ends[0]?.line === first;
  const endNotes = ends.map((thread, index): LineNote => ({
    line: thread.line,
    tone,
    end: index + 1,
    text: `${describeThread(thread, launch)} ${thread.action}.`,
  }));
  return [
    { line: first, tone, text: message, finding, code, ...(beginsHere && { end: 1 }) },
    ...endNotes.slice(Number(beginsHere)),
    ...others
      .filter((line) => line !== first && !ends.some((thread) => thread.line === line))
      .map((line): LineNote => ({ line, tone, text: `See the finding on line ${first}.` })),
  ];
}

/** The compiler's own messages are left out: the editor underlines those as they are typed. */
export const notesOf = ({ findings, launch }: Run): LineNote[] =>
  findings.flatMap((finding, index) =>
    finding.code.startsWith('compile-') ? [] : notesOfFinding(finding, index, launch),
  );
