import { BookOpen, FileText, Play, Unplug, X } from 'lucide-react';
import { Suspense } from 'react';
import { viewsOf } from '#common/charts';
import { provenance, type Subject } from '#common/charts/figure';
import { presetTitle } from '#common/files/preset';
import { headlineOf } from '#common/headline';
import { perform } from '../../app/commands';
import { useApp } from '../../stores/app';
import { useControls } from '../../stores/controls';
import { useIsRunning, useWorkspace, type Tab } from '../../stores/results';
import { Boundary } from '../../ui/Boundary';
import { Button } from '../../ui/Button';
import { Empty, Waiting } from '../../ui/Empty';
import { HeatmapView } from '../heatmap/HeatmapView';
import { Banner, useIsStale } from './Banner';
import { ForeignKernel } from './ForeignKernel';
import { onDemand } from './on-demand';
import { ResultsTable } from './ResultsTable';
import { Tabs } from './Tabs';
import { useSubject } from './subject';
import './results.css';

// Each brings a large library, and the first picture needs neither.
const ChartView = onDemand(() => import('../charts/ChartView'));
const CompareView = onDemand(() => import('../compare/CompareView'));
const CodeView = onDemand(() => import('../code/CodeView'));

/** What the user is looking at: a preset's lesson, or a snapshot from somewhere else. */
function Context() {
  const { experiment, preset } = useControls();
  const { result } = useWorkspace();
  if (result && !result.options) {
    const { title, notes } = result.snapshot;
    return (
      <div className="context" tabIndex={0} role="note">
        <FileText size={15} aria-hidden />
        <p>
          <b>{title || 'A saved run'}.</b> {provenance(result.snapshot)}. {notes}
        </p>
      </div>
    );
  }
  if (preset?.request.experiment !== experiment || !preset.description) return null;
  return (
    <div className="context" tabIndex={0} role="note">
      <BookOpen size={15} aria-hidden />
      <p>
        <b>{presetTitle(preset)}.</b> {preset.description}
      </p>
      <Button
        look="quiet"
        small
        icon={X}
        label="Hide the description"
        onClick={() => useControls.setState({ preset: undefined })}
      />
    </div>
  );
}

function View({ tab, subject }: { tab: Tab; subject?: Subject }) {
  const engine = useApp((state) => state.engine);
  const running = useIsRunning();
  if (tab === 'code') return <CodeView run={subject?.focus} />;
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
      Cheap runs start by themselves. A large one, or one with a kernel of its own, asks first.
    </Empty>
  );
}

export function Results() {
  const experiment = useControls((state) => state.experiment);
  const { result, tab: chosen } = useWorkspace();
  const subject = useSubject(result?.snapshot);
  const [running, stale] = [useIsRunning(), useIsStale()];
  const tabs: Tab[] = [...viewsOf(experiment), 'compare', 'code'];
  const tab = chosen ?? tabs[0] ?? 'code';

  return (
    <section className="results" aria-label="Results" data-stale={stale && !running}>
      <Banner subject={subject} />
      <Context />
      <ForeignKernel />
      <Tabs tabs={tabs} current={tab}>
        <Boundary key={`${tab} ${result?.options ? '' : result?.snapshot.createdAt}`}>
          <Suspense fallback={<Waiting>Loading…</Waiting>}>
            <View tab={tab} subject={subject} />
          </Suspense>
        </Boundary>
      </Tabs>
      {subject && (
        <ResultsTable
          subject={subject}
          said={headlineOf(subject.snapshot, subject.baseline, subject.pending)?.text}
        />
      )}
    </section>
  );
}
