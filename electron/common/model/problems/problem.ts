import type { Param, Params, ParamValue } from '../../base/params/param';

/** What the simple kernels' threads are laid over: a matrix by x and y, a list by thread number. */
export type Domain =
  { kind: 'matrix'; rows: number; cols: number } | { kind: 'list'; length: number };

/** The least that any variant must do. Rates count this, so wasted work lowers them. */
export interface Work {
  /** Each input read once, and each output written once. */
  bytes: number;
  operations: number;
  /** Roughly how many instructions the slowest variant takes. Only for pacing, never shown. */
  effort: number;
}

export type ViewName =
  'heatmap' | 'convergence' | 'bandwidth' | 'speedup' | 'blocks' | 'phases' | 'roofline';

export interface Problem<P = Params> {
  name: string;
  title: string;
  summary: string;
  params: Record<string, Param>;
  /** The parameters that `size` sets. */
  sizeParams: string[];
  /** A range of sizes over which the picture changes. Each fits a 4 GB card. */
  sizes: number[];
  /** Its own pictures, the most telling first. The engine gathers what these need. */
  views: ViewName[];
  /** The heatmap layer to open with, if not the values. */
  firstLayer?: 'thread';
  /** The variant that speedups are over, unless the user chooses another. */
  baseline: string;
  /** What `Work.operations` counts. */
  operation: string;
  rate: { unit: string; of: 'bytes' | 'operations' | 'items'; ceiling?: 'memory' | 'arithmetic' };
  domain(params: P): Domain;
  work(params: P): Work;
  /** The largest magnitude that a float32 output could reach. */
  largestOutput?(params: P): number;
  /** Where right outputs may differ: the root mean square of their cells' errors stays under this. */
  roundingError?(params: P): number;
}

type ValuesOf<Declared> = {
  [Name in keyof Declared]: Declared[Name] extends Param<infer Value extends ParamValue>
    ? Value
    : never;
};

/** Lets an experiment's functions see its own parameters with their types. */
export function defineExperiment<Declared extends Record<string, Param>>(
  experiment: Problem<ValuesOf<Declared>> & { params: Declared },
): Problem {
  return experiment;
}

export const doublings = (from: number, to: number, factor = 2): number[] =>
  from > to ? [] : [from, ...doublings(from * factor, to, factor)];

export const itemsIn = (domain: Domain): number =>
  domain.kind === 'list' ? domain.length : domain.rows * domain.cols;
