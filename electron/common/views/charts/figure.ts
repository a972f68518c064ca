/** A chart is defined once, as plain data. The window, reports and the CLI all draw it from that. */
import type { EChartsOption } from 'echarts';
import type { Snapshot } from '../../files/snapshot';
import { plural } from '../../base/format';
import type { Machine } from '../../model/machine';
import type { Run } from '../../model/run';
import type { KernelChoice } from '../code/warp-choice';
import type { Theme } from './theme';

export interface Subject {
  snapshot: Snapshot;
  /** The variant that speedups are over. */
  baseline: string;
  /** The run that the user is looking at, for figures that show only one. */
  focus?: Run;
  /** The places of the runs that are still going on. */
  pending?: number[];
  /** The warp or the threads of the user's kernel that they are looking at. */
  kernelChoice?: KernelChoice;
}

export interface Canvas {
  theme: Theme;
  width: number;
  height: number;
}

export interface Figure {
  title: string;
  /** What to take from it, with this snapshot's own numbers. */
  caption: string;
  /** Set where it has room for one variant only. */
  variant?: string;
  /** The lowest point of a sweep whose points all do the same work. */
  best?: Run;
  draw(canvas: Canvas): EChartsOption;
}

/** Undefined if the snapshot lacks what it needs. */
export type FigureMaker = (subject: Subject) => Figure | undefined;

/** A point may carry the text of its tooltip, and the index of the run that a click adopts. */
export interface Datum {
  tip?: string;
  run?: number;
}

/** The focused run if it qualifies, else one of the same variant, else the first that does. */
export function focusAmong<Kind extends Run>(
  runs: Kind[],
  focus: Run | undefined,
): Kind | undefined {
  return (
    runs.find((run) => run === focus) ??
    runs.find(({ variant }) => variant === focus?.variant) ??
    runs[0]
  );
}

/** Ends the caption of a figure that has no room for all there is. */
export const onlyFirst = (shown: number, all: number, noun: string): string =>
  shown < all ? ` These are the first ${shown} of ${plural(all, noun)}.` : '';

/** A speedup depends on the CPU as much as on the GPU, so both are named. */
export const processorsOf = ({ gpu, cpu }: Machine): string =>
  [gpu?.name, `${cpu.name} (${plural(cpu.threads, 'thread')})`].filter(Boolean).join(' and ');

/** Where a snapshot's numbers came from. Every chart carries this. */
export function provenance({ machine, recording, createdAt, runs }: Snapshot): string {
  const done = runs.filter(({ status }) => status !== 'unavailable' && status !== 'refused');
  const isReplay = done.length > 0 && done.every(({ ranOn }) => ranOn === 'replay');
  const how = done.length === 0 ? 'Nothing ran' : isReplay ? 'Replayed' : 'Measured';
  const verb = recording ? 'A recording, made' : how;
  const where = processorsOf(isReplay ? { ...machine, gpu: undefined } : machine);
  return `${verb} on ${where}, ${createdAt.slice(0, 10)}`;
}
