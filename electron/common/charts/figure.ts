/** A chart is defined once, as plain data. The window, reports and the CLI all draw it from that. */
import type { EChartsOption } from 'echarts';
import type { Snapshot } from '../files/snapshot';
import type { Run } from '../run';
import type { Theme } from './theme';

export interface Subject {
  snapshot: Snapshot;
  /** The variant that speedups are over. */
  baseline: string;
  /** The run that the user is looking at, for figures that show only one. */
  focus?: Run;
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

/** Where a snapshot's numbers came from. Every chart carries this. */
export function provenance({ machine: { gpu, cpu }, recording, createdAt }: Snapshot): string {
  const where = [gpu?.name, `${cpu.name} (${cpu.threads} threads)`].filter(Boolean).join(' and ');
  return `${recording ? 'A recording, made' : 'Measured'} on ${where}, ${createdAt.slice(0, 10)}`;
}
