import { Rows3 } from 'lucide-react';
import type { Subject } from '#common/views/charts/figure';
import type { Run } from '#common/model/run';
import { perform } from '../../app/commands';
import { chooseInKernel } from '../../app/line-links';
import { useIsRunning } from '../../stores/results';
import { Button } from '../../ui/Button';
import { Empty, Waiting } from '../../ui/Empty';
import { useExplained, useKernelChoice } from './explained';
import { WarpPicture } from './WarpPicture';
import { isOwnRun } from '#common/model/source/own-kernel';
import { useHasKernel } from '../../stores/controls';
import type { FindingCode } from '#common/model/finding-codes';

/** Beside a GPU, a run is `ok` despite these. */
const NO_REPLAY: FindingCode[] = ['no-clang', 'unsupported'];

function NoWarp({ run }: { run?: Run }) {
  if (useIsRunning()) return <Waiting>Replaying…</Waiting>;
  const why = run?.costs
    ? 'A large sweep keeps none, and a kernel has none until it reads, writes or branches.'
    : run?.findings.find(({ code }) => NO_REPLAY.includes(code) || run.status !== 'ok')?.message;
  return (
    <Empty
      icon={Rows3}
      title="No warp to show yet"
      action={!run && <Button onClick={() => perform('run')}>Run</Button>}
    >
      {why ??
        'A warp is 32 threads that run together. A replay of a kernel shows what each of them touches.'}
    </Empty>
  );
}

export default function WarpView({ subject }: { subject?: Subject }) {
  const explained = useExplained(subject);
  const choice = useKernelChoice(explained);
  const hasKernel = useHasKernel();
  if (!explained) return <NoWarp />;
  const { run } = explained;
  return (
    <WarpPicture
      run={run}
      choice={choice}
      // The editor beside it has another kernel.
      tools={hasKernel && !isOwnRun(run) && <h2>{run.variant}</h2>}
      onChoose={(next) => chooseInKernel(explained, next)}
      otherwise={<NoWarp run={run} />}
    />
  );
}
