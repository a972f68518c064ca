import type { Run } from '../../model/run';

/** Two sides for a problem's kernel, and three in a program. */
export interface LaunchShape {
  block: readonly number[];
  grid: readonly number[];
}

/** What the views of code read: a kernel's run, or one launch of a program. */
export type Replayed = Pick<Run, 'variant' | 'findings' | 'costs' | 'warps'> & {
  launch?: LaunchShape;
};
