import { Play } from 'lucide-react';
import {
  changeProgramWorkspace,
  useIsChecking,
  useProgramWorkspace,
  type Check,
  type ProgramTab,
} from '../../stores/programs';
import { Boundary } from '../../ui/Boundary';
import { Empty, Waiting } from '../../ui/Empty';
import { TabStrip } from '../../ui/TabStrip';
import { BufferView } from './BufferView';
import { FindingsView } from './Findings';
import { LaunchView, LaunchWarpView } from './LaunchView';
import { Output } from './Output';
import { Timeline } from './Timeline';

const VIEWS: Record<ProgramTab, [label: string, View: React.ComponentType<Check>]> = {
  timeline: ['Timeline', Timeline],
  findings: ['Findings', FindingsView],
  launch: ['Launch', LaunchView],
  warp: ['Warp', LaunchWarpView],
  buffers: ['Buffers', BufferView],
  output: ['Output', Output],
};

export function ProgramViews() {
  const [{ check, tab: chosen }, checking] = [useProgramWorkspace(), useIsChecking()];
  if (!check)
    return (
      <section className="results" aria-label="Results">
        {checking ? (
          <Waiting>Building and running…</Waiting>
        ) : (
          <Empty icon={Play} title="Press Run to check it">
            Its kernels are replayed on the CPU, so it needs no GPU. You then see what it printed,
            each allocation, copy and launch, and the line of any mistake.
          </Empty>
        )}
      </section>
    );

  const [{ findings, program }] = check.snapshot.runs;
  const tab =
    chosen ?? (program.timeline.length === 0 && findings.length > 0 ? 'findings' : 'timeline');
  const [, View] = VIEWS[tab];
  const tabs = (Object.keys(VIEWS) as ProgramTab[]).map((each): [ProgramTab, string] => [
    each,
    each === 'findings' && findings.length > 0 ? `Findings (${findings.length})` : VIEWS[each][0],
  ]);
  return (
    <section className="results" aria-label="Results">
      <TabStrip
        tabs={tabs}
        current={tab}
        onChange={(next) => changeProgramWorkspace({ tab: next, pointed: undefined })}
      >
        <Boundary key={`${tab} ${check.snapshot.createdAt}`}>
          <View {...check} />
        </Boundary>
      </TabStrip>
      {tab !== 'output' && (
        <div className="output-pane">
          <Output {...check} />
        </div>
      )}
    </section>
  );
}
