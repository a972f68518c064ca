import { Disc3 } from 'lucide-react';
import { useMemo, useEffect } from 'react';
import { FIGURES } from '#common/views/charts/catalogue';
import { type ChartView as View } from '#common/views/charts/view-names';
import { processorsOf, provenance, type Subject } from '#common/views/charts/figure';
import { sizeAxisOf } from '#common/views/charts/size-series';
import { describePoint, describeSize } from '#common/model/describe';
import { problemOf } from '#common/model/problems/catalogue';
import type { Run } from '#common/model/run';
import type { Snapshot } from '#common/files/snapshot';
import { withSweptValues } from '#common/planning/ready-sweeps';
import { showSnapshot } from '../../app/opening/presets-and-snapshots';
import { adopt } from '../../app/running/sweeping';
import { toast } from '../../stores/app';
import { currentRequest, useControls } from '../../stores/controls';
import { changeWorkspace, useIsRunning, useWorkspace } from '../../stores/results';
import { Select } from '../../ui/Choice';
import { Waiting } from '../../ui/Empty';
import { useHeld } from '../../ui/hooks';
import { useSubject } from '../results/subject';
import { Chart } from './Chart';
import { Missing } from './Missing';
import { OWN, useSource } from './source';
import { Tools } from './Tools';
import { WithTerms } from '../../ui/Term';

function adoptRun({ snapshot: { request, runs } }: Subject, index: number): void {
  const run = runs[index];
  if (!run) return;
  adopt(withSweptValues(currentRequest().params, request, run.params));
  toast(`The controls now have ${describePoint(request, run)}.`);
}

/** The button offers the best point, or for the keyboard's sake the row chosen in the table. */
function AdoptHint({ subject, best }: { subject: Subject; best?: Run }) {
  const { snapshot, focus } = subject;
  const offered = useWorkspace().focus?.at ? focus : best;
  return (
    <>
      {' Click a point to adopt it. '}
      {offered && (
        <button className="link" onClick={() => adoptRun(subject, snapshot.runs.indexOf(offered))}>
          Adopt {describePoint(snapshot.request, offered)}
        </button>
      )}
    </>
  );
}

function RecordedBadge({ snapshot, isOwn }: { snapshot: Snapshot; isOwn: boolean }) {
  const { request, machine } = snapshot;
  const size = describeSize(problemOf(request), request.params);
  return (
    <div className="badge recorded-badge">
      <Disc3 size={12} aria-hidden />
      <span>
        Recorded on {processorsOf(machine)}
        {sizeAxisOf(request) === undefined && `, at ${size}`}
      </span>
      {!isOwn && (
        <button className="link" onClick={() => showSnapshot(snapshot)}>
          Open
        </button>
      )}
    </div>
  );
}

export default function ChartView({ view }: { view: View }) {
  const { snapshot, isOwn, loading, isUnrecorded, recordings, pick } = useSource(view);
  const subject = useSubject(snapshot);
  const running = useIsRunning() && isOwn;
  const experiment = useControls((state) => state.experiment);
  const fresh = useMemo(() => {
    const figures = Object.entries(FIGURES[view]).flatMap(([id, make]) => {
      const figure = subject && make(subject);
      return figure ? [{ id, figure }] : [];
    });
    return subject && figures[0] && { subject, main: figures[0].figure, others: figures.slice(1) };
  }, [view, subject]);
  const shown = useHeld(fresh, running);
  const recording = isOwn ? undefined : snapshot;
  useEffect(() => {
    changeWorkspace({ recording }, experiment);
    return () => changeWorkspace({ recording: undefined }, experiment);
  }, [recording, experiment]);
  if (loading) return <Waiting>Loading…</Waiting>;

  const sources = recordings.length > 0 && (
    <Select
      label="Source"
      value={(!isOwn && snapshot?.recording) || OWN}
      onChange={pick}
      options={[
        [OWN, 'This result'],
        ...recordings.map(
          ({ recording = '', title }) => [recording, `Recording: ${title ?? recording}`] as const,
        ),
      ]}
    />
  );
  if (!shown) {
    return (
      <>
        {sources && (
          <div className="toolbar">
            <div className="spacer" />
            {sources}
          </div>
        )}
        {running ? (
          <Waiting>Waiting for the first results…</Waiting>
        ) : (
          <Missing
            view={view}
            snapshot={snapshot}
            isUnrecorded={isUnrecorded && view !== 'sweep'}
          />
        )}
      </>
    );
  }

  const {
    main,
    others,
    subject: { snapshot: drawn },
  } = shown;
  return (
    <>
      <div className="toolbar">
        <h2 className="clip" title={provenance(drawn)}>
          {main.title}
        </h2>
        <div className="spacer" />
        {sources}
        <Tools view={view} subject={shown.subject} variant={main.variant} />
      </div>
      <div className={`chart-frame ${drawn.recording ? 'recorded' : ''}`}>
        {drawn.recording && <RecordedBadge snapshot={drawn} isOwn={isOwn} />}
        <div className="figures" data-view={view}>
          <figure className="main">
            <Chart
              figure={main}
              onPick={view === 'sweep' ? (index) => adoptRun(shown.subject, index) : undefined}
            />
            <figcaption className="caption">
              <WithTerms text={main.caption} />
              {view === 'sweep' && <AdoptHint subject={shown.subject} best={main.best} />}
            </figcaption>
          </figure>
          {others.map(({ id, figure }) => (
            <figure key={id} title={figure.caption}>
              <h3 className="clip">{figure.title}</h3>
              <Chart figure={figure} />
              <figcaption className="caption">
                <WithTerms text={figure.caption} />
              </figcaption>
            </figure>
          ))}
        </div>
      </div>
    </>
  );
}
