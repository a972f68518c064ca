/** One launch: its shape, its buffers, its findings and its costs, and its warps. */
import { Rows3 } from 'lucide-react';
import { useEffect, useEffectEvent } from 'react';
import { count } from '#common/base/format';
import type { ProgramSnapshot } from '#common/files/program-snapshot';
import type { ProgramLaunch } from '#common/model/program-run';
import { describeCost } from '#common/views/code/cost-bars';
import { linesOf } from '#common/views/code/follow-lines';
import { hasThreads } from '#common/views/code/kernel-pictures';
import { chooseLaunch, fileOf, launchFacts, replayOf } from '#common/views/programs/launches';
import { placeText, sourceOf } from '#common/views/programs/words';
import { pointAt, showBuffer, showWarpAt } from '../../app/programs/line-links';
import { changeProgramWorkspace, useProgramWorkspace, type Check } from '../../stores/programs';
import { Empty } from '../../ui/Empty';
import { Facts } from '../../ui/Facts';
import { WarpPicture } from '../warp/WarpPicture';
import { FindingCard } from './Findings';
import { LaunchChooser } from './LaunchChooser';
import { Term } from '../../ui/Term';

interface OfLaunch {
  snapshot: ProgramSnapshot;
  launch: ProgramLaunch;
}

const NoLaunch = () => <Empty icon={Rows3} title="It launched no kernel" />;

const Chooser = ({ snapshot, launch }: OfLaunch) => (
  <LaunchChooser
    launches={snapshot.runs[0].program.launches}
    value={launch.number}
    onChange={(number) =>
      changeProgramWorkspace({ launch: number, inKernel: undefined, pointed: undefined })
    }
  />
);

function Costs({ snapshot, launch: { costs = [] } }: OfLaunch) {
  if (costs.length === 0) return null;
  const against = (amount: number, least: number) => (
    <td className={amount > least ? 'numeric costly' : 'numeric'}>{amount > 0 && count(amount)}</td>
  );
  return (
    <table className="costs" aria-label="Costs by line">
      <thead>
        <tr>
          <th>Counts from the replay</th>
          <th className="numeric">Instructions</th>
          <th className="numeric">
            <Term of="sector">Sectors</Term>
          </th>
          <th className="numeric">
            <Term of="wavefront">Wavefronts</Term>
          </th>
        </tr>
      </thead>
      <tbody>
        {costs.map((cost) => (
          <tr key={placeText(cost)} title={describeCost(cost)}>
            <td>
              <button
                className="source-line"
                onClick={() => {
                  pointAt(snapshot, cost);
                  showWarpAt(snapshot, fileOf(snapshot, cost), cost.line);
                }}
              >
                <span className="muted">{cost.line}</span>
                <code className="clip">
                  {linesOf(sourceOf(snapshot, cost))[cost.line - 1]?.trim()}
                </code>
              </button>
            </td>
            <td className="numeric">{count(cost.instructions)}</td>
            {against(cost.sectors, cost.idealSectors)}
            {against(cost.wavefronts, cost.idealWavefronts)}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function UsedBuffers({ snapshot, launch }: OfLaunch) {
  const { buffers } = snapshot.runs[0].program;
  return (['reads', 'writes'] as const).map((use) => {
    const used = buffers.filter(({ number }) =>
      launch.buffers.some((each) => each.buffer === number && each[use]),
    );
    return (
      used.length > 0 && (
        <div key={use}>
          <dt>{use === 'reads' ? 'Reads' : 'Writes'}</dt>
          <dd className="row">
            {used.map(({ number, name }) => (
              <button
                key={number}
                className="link"
                onClick={() => showBuffer(number, launch.number)}
              >
                {name}
              </button>
            ))}
          </dd>
        </div>
      )
    );
  });
}

export function LaunchView({ snapshot }: Check) {
  const launch = chooseLaunch(snapshot.runs[0], useProgramWorkspace().launch);
  if (!launch) return <NoLaunch />;
  return (
    <>
      <div className="toolbar">
        <Chooser snapshot={snapshot} launch={launch} />
        <span className="verdict" data-status={launch.status}>
          {launch.status}
        </span>
        <div className="spacer" />
        {launch.line && (
          <button className="link" onClick={() => pointAt(snapshot, launch)}>
            Line {launch.line}
          </button>
        )}
      </div>
      <div className="scrolled" tabIndex={0} role="group" aria-label="The launch">
        <Facts facts={launchFacts(launch)}>
          <UsedBuffers snapshot={snapshot} launch={launch} />
        </Facts>
        {launch.findings.map((index) => (
          <FindingCard key={index} snapshot={snapshot} index={index} />
        ))}
        <Costs snapshot={snapshot} launch={launch} />
      </div>
    </>
  );
}

export function LaunchWarpView({ snapshot }: Check) {
  const { launch: wanted, file, inKernel } = useProgramWorkspace();
  const launch = chooseLaunch(snapshot.runs[0], wanted);
  const replay = launch && replayOf(snapshot, launch, fileOf(snapshot, { file }));
  const showKernelsFile = useEffectEvent(
    () => replay && changeProgramWorkspace({ file: replay.file }),
  );
  useEffect(() => void showKernelsFile(), [launch]);
  if (!launch || !replay) return <NoLaunch />;
  const finding = replay.findings.findIndex(hasThreads);
  return (
    <>
      {snapshot.runs[0].program.launches.length > 1 && (
        <div className="toolbar">
          <Chooser snapshot={snapshot} launch={launch} />
          {launch.like && <span className="caption">As in launch {launch.like}</span>}
        </div>
      )}
      <WarpPicture
        run={replay}
        choice={inKernel ?? (finding < 0 ? undefined : { finding })}
        onChoose={(choice) =>
          changeProgramWorkspace({ inKernel: choice, file: replay.file, pointed: undefined })
        }
        otherwise={
          <Empty icon={Rows3} title="No warp to show">
            {launch.status === 'refused'
              ? 'The launch was refused, so no thread ran.'
              : 'None was kept of this launch.'}
          </Empty>
        }
      />
    </>
  );
}
