/** Parameters that several problems share. */
import {
  choice,
  dimensions,
  flag,
  interval,
  orAuto,
  unsigned64,
  type Pair,
} from '../../base/params/param';

export const seed = unsigned64(
  { label: 'Seed', help: 'The 64-bit key of the random numbers', scope: 'data' },
  '1',
);

export const range = interval(
  { label: 'Range', help: 'Where the random floats lie', scope: 'data' },
  [0, 1],
);

export const memory = choice(
  {
    label: 'Memory',
    help: 'Copied from ordinary memory, or from pinned memory, which is quicker',
    scope: 'gpu',
  },
  ['explicit', 'pinned'],
);

export const launchParams = (block: Pair) => ({
  block: dimensions(
    {
      label: 'Block',
      help: 'Threads in a block; x runs along a row',
      scope: 'launch',
      unit: 'threads',
    },
    block,
  ),
  grid: orAuto(
    dimensions(
      {
        label: 'Grid',
        help: 'Blocks in the grid; auto covers the data',
        scope: 'launch',
        unit: 'blocks',
      },
      [1, 1],
    ),
  ),
});

export const guard = flag(
  {
    label: 'Bounds check',
    help: 'Whether threads beyond the data return at once',
    scope: 'launch',
  },
  true,
);

export interface LaunchParams {
  block: Pair;
  grid: Pair | 'auto';
  guard?: boolean;
}
