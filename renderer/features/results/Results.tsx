import { Play, Unplug } from 'lucide-react';
import { Suspense } from 'react';
import { viewsOf } from '#common/views/charts/view-names';
import type { Subject } from '#common/views/charts/figure';
import { headlineOf } from '#common/views/tables/headline';
import { perform } from '../../app/commands';
import { useApp } from '../../stores/app';
import { useHasKernel, useProblem } from '../../stores/controls';
import { useIsRunning, useWorkspace, type Tab } from '../../stores/results';
import { Boundary } from '../../ui/Boundary';
import { Button } from '../../ui/Button';
import { Empty, Waiting } from '../../ui/Empty';
import { HeatmapView } from '../heatmap/HeatmapView';
import { onDemand } from './on-demand';
import { ResultsTable } from './ResultsTable';
import { Tabs } from './Tabs';
import './results.css';
import { useCaseTest } from '../../stores/case-tests';

// The first picture needs none of these, and most bring a large library.
const ChartView = onDemand(() => import('../charts/ChartView'));
const CompareView = onDemand(() => import('../compare/CompareView'));
const CodeView = onDemand(() => import('../code/CodeView'));
const WarpView = onDemand(() => import('../warp/WarpView'));
const CasesView = onDemand(() => import('../grading/CasesView'));
const TaskView = onDemand(() => import('../task/TaskView'));

function View({ tab, subject }: { tab: Tab; subject?: Subject }) {
  const engine = useApp((state) => state.engine);
  const running = useIsRunning();
  if (tab === 'task') return <TaskView />;
  if (tab === 'cases') return <CasesView />;
  if (tab === 'code') return <CodeView subject={subject} />;
  if (!subject && engine.phase === 'broken') {
    return (
      <Empty
        icon={Unplug}
        title="The engine is not running"
        action={<Button onClick={() => perform('reset')}>Try again</Button>}
      >
        {engine.cause}
      </Empty>
    );
  }
  if (tab === 'warp') return <WarpView subject={subject} />;
  if (tab !== 'heatmap' && tab !== 'compare') return <ChartView view={tab} />;
  if (subject)
    return tab === 'heatmap' ? (
      <HeatmapView subject={subject} run={subject.focus} />
    ) : (
      <CompareView subject={subject} />
    );
  if (running || engine.phase === 'starting') return <Waiting>Starting…</Waiting>;
  return (
    <Empty
      icon={Play}
      title="Ready when you are"
      action={
        <Button look="primary" onClick={() => perform('run')}>
          Run
        </Button>
      }
    >
      Cheap runs start by themselves. A large one asks first, and so does your own kernel on a GPU.
    </Empty>
  );
}

export function Results({ subject }: { subject?: Subject }) {
  const { name: experiment, data } = useProblem();
  const { result, tab: chosen } = useWorkspace();
  const tabs: Tab[] = [...viewsOf({ experiment, problem: data }), 'compare', 'code', 'task'];
  const [hasKernel, isTested] = [useHasKernel(), useCaseTest() !== undefined];
  if (hasKernel && isTested) tabs.splice(1, 0, 'cases');
  if (hasKernel || data.kernels) tabs.splice(1, 0, 'warp');
  const tab = tabs.find((each) => each === chosen) ?? tabs[0] ?? 'code';

  return (
    <section className="results" aria-label="Results">
      <Tabs tabs={tabs} current={tab}>
        <Boundary key={`${tab} ${result?.options ? '' : result?.snapshot.createdAt}`}>
          <Suspense fallback={<Waiting>Loading…</Waiting>}>
            <View tab={tab} subject={subject} />
          </Suspense>
        </Boundary>
      </Tabs>
      {subject && tab !== 'task' && tab !== 'cases' && (
        <ResultsTable
          subject={subject}
          said={headlineOf(subject.snapshot, subject.baseline, subject.pending)?.text}
        />
      )}
    </section>
  );
}
