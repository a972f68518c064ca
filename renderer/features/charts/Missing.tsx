import { ChartSpline } from 'lucide-react';
import type { ChartView } from '#common/views/charts/view-names';
import { describeGaps } from '#common/views/charts/gaps';
import type { Snapshot } from '#common/files/snapshot';
import { run } from '../../app/running/running';
import { sweepBlocks, sweepSizes } from '../../app/running/sweeping';
import { Button } from '../../ui/Button';
import { Empty } from '../../ui/Empty';
import { useProblem } from '../../stores/controls';

type Need = [title: string, why: string];

const NO_OUTPUT: Need = [
  'No output to draw',
  'This needs a run that came to its end, outside a large sweep.',
];

const NEEDS: Record<ChartView, Need> = {
  sum: NO_OUTPUT,
  bars: NO_OUTPUT,
  curve: NO_OUTPUT,
  convergence: ['No curve yet', 'A single run draws one, and so does a sweep of seeds.'],
  bandwidth: ['No copies have been timed', 'Run at one size, or sweep a range of them.'],
  speedup: [
    'Nothing to compare yet',
    'A speedup needs a CPU baseline and another variant, both right and both timed.',
  ],
  blocks: [
    'No blocks were traced',
    'This needs a right run of naive, tiled or tuned on a GPU, outside a large sweep.',
  ],
  phases: ['No phases were traced', 'This needs a right run on a GPU, outside a large sweep.'],
  roofline: ['Nothing to put under the roof', 'This needs a right, timed run on a GPU.'],
  timing: ['Nothing has been timed', 'Only right results are timed, and a replay never is.'],
  sweep: [
    'Nothing is being swept',
    'Choose any one or two parameters under Sweep, or start from one of these.',
  ],
};

interface Props {
  view: ChartView;
  snapshot?: Snapshot;
  /** The view would show a recording, if there were one. */
  isUnrecorded: boolean;
}

export function Missing({ view, snapshot, isUnrecorded }: Props) {
  const { params } = useProblem();
  const [title, why] = NEEDS[view];
  const action = (
    <>
      {view === 'sweep' && params.block && (
        <Button onClick={sweepBlocks}>Sweep block shapes</Button>
      )}
      {['sweep', 'speedup', 'bandwidth'].includes(view) ? (
        <Button onClick={sweepSizes}>Sweep sizes</Button>
      ) : (
        <Button onClick={() => run()}>Run</Button>
      )}
    </>
  );
  return (
    <Empty icon={ChartSpline} title={title} action={action}>
      {why}
      {isUnrecorded && ' There is no GPU here, and no recording that could stand in for one.'}
      {snapshot && view !== 'sweep' && view !== 'convergence' && describeGaps(snapshot)}
    </Empty>
  );
}
