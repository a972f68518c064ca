/** A problem as the rest of the program sees it. `from-definition.ts` makes one from its folder. */
import type { Param, Params } from '../../base/params/param';
import type { ProblemData, TestCase, TextbookKernel, ViewName } from './definition';
import type { KernelParameter, Layout } from './layout';

/** What the simple kernels' threads are laid over: a matrix by x and y, a list by thread number. */
export type Domain =
  | { kind: 'matrix'; rows: number; cols: number }
  | { kind: 'list'; length: number; of: 'cell' | 'sample' };

/** The least that any variant must do. Rates count this, so wasted work lowers them. */
export interface Work {
  /** Each input read once, and each output written once. */
  bytes: number;
  operations: number;
  /** Roughly how many instructions the slowest variant takes. Only for pacing, never shown. */
  effort: number;
}

export interface Rate {
  unit: string;
  of: 'bytes' | 'operations' | 'items';
  ceiling?: 'memory' | 'arithmetic';
}

export interface Problem {
  name: string;
  title: string;
  summary: string;
  /** What it was made from. */
  data: ProblemData;
  /** By their paths in its folder. The problem of a run has none: ask its request. */
  files: Record<string, string>;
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
  rate: Rate;
  result: 'cells' | 'tally';
  /** What a solution must declare. A problem that only copies has none. */
  kernel?: { name: string; parameters: KernelParameter[] };
  textbookKernels: TextbookKernel[];
  cases: TestCase[];
  domain(params: Params): Domain;
  work(params: Params): Work;
  /** Throws an InputError if these parameters leave an array without a sound shape. */
  layout(params: Params): Layout;
  /** The largest magnitude that a float32 output could reach. */
  largestOutput?(params: Params): number;
  /** Where right outputs may differ: the root mean square of their cells' errors stays under this. */
  roundingError?(params: Params): number;
}

export const itemsIn = (domain: Domain): number =>
  domain.kind === 'list' ? domain.length : domain.rows * domain.cols;
