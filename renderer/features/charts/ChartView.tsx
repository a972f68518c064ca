import { Disc3 } from 'lucide-react';
import { useMemo, useEffect } from 'react';
import { FIGURES, type ChartView as View } from '#common/charts';
import { provenance, type Subject } from '#common/charts/figure';
import { unique } from '#common/collections';
import { describePoint } from '#common/describe';
import { experimentNamed } from '#common/experiments';
import { machineName } from '#common/machine';
import { isTimed, type Run } from '#common/run';
import { showSnapshot } from '../../app/opening';
import { adopt, overlaySeeds, sweepBlocks, sweepSizes } from '../../app/sweeping';
import { toast } from '../../stores/app';
import { useControls } from '../../stores/controls';
import { changeWorkspace, useIsRunning } from '../../stores/results';
import { Button } from '../../ui/Button';
import { asOptions, Select } from '../../ui/Choice';
import { Waiting } from '../../ui/Empty';
import { useHeld } from '../../ui/hooks';
import { useSubject } from '../results/subject';
import { Chart } from './Chart';
import { Missing } from './Missing';
import { OWN, useSource } from './source';

function adoptRun({ snapshot: { request, runs } }: Subject, index: number): void {
  const run = runs[index];
  if (!run) return;
  adopt(run.params);
  toast(`The controls now have ${describePoint(request, run)}.`);
}

/** The choices and next steps that belong to a view. */
function Tools({ view, subject }: { view: View; subject: Subject }) {
  const {
    snapshot: { runs, request },
    baseline,
    focus,
  } = subject;
  const variantsWhere = (wanted: (run: Run) => unknown) =>
    unique(runs.filter(wanted).map(({ variant }) => variant));
  const baselines = variantsWhere((run) => isTimed(run) && run.ranOn === 'cpu');
  const single = {
    blocks: variantsWhere(({ blocks }) => blocks),
    timing: variantsWhere(({ timing }) => timing?.host),
    sweep:
      (request.sweep?.length ?? 0) > 1
        ? variantsWhere(({ status }) => status !== 'unavailable')
        : [],
  };
  const variants = single[view as keyof typeof single] ?? [];
  const usual =
    variantsWhere(({ variant, ranOn }) => variants.includes(variant) && ranOn !== 'cpu')[0] ??
    variants[0] ??
    '';
  return (
    <>
      {view === 'speedup' && baselines.length > 1 && (
        <Select
          label="Baseline"
          value={baseline}
          options={baselines.map((name) => [name, `over ${name}`])}
          onChange={(name) => changeWorkspace({ baseline: name })}
        />
      )}
      {variants.length > 1 && (
        <Select
          label="Variant"
          value={focus && variants.includes(focus.variant) ? focus.variant : usual}
          options={asOptions(variants)}
          onChange={(variant) => changeWorkspace({ focus: { variant } })}
        />
      )}
      {(view === 'speedup' || view === 'bandwidth' || view === 'roofline') && (
        <Button onClick={sweepSizes}>Sweep sizes</Button>
      )}
      {view === 'sweep' && experimentNamed(request.experiment).params.block && (
        <Button onClick={sweepBlocks}>Sweep blocks</Button>
      )}
      {view === 'convergence' && <Button onClick={overlaySeeds}>Overlay 8 seeds</Button>}
    </>
  );
}

export default function ChartView({ view, run }: { view: View; run?: Run }) {
  const { snapshot, isOwn, loading, recordings, pick } = useSource(view);
  const subject = useSubject(snapshot, isOwn ? run : undefined);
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
        {running ? <Waiting>Waiting for the first results…</Waiting> : <Missing view={view} />}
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
        <Tools view={view} subject={shown.subject} />
      </div>
      <div className={`figures ${drawn.recording ? 'recorded' : ''}`} data-view={view}>
        {drawn.recording && (
          <span className="badge">
            <Disc3 size={12} aria-hidden /> Recorded on {machineName(drawn.machine)}
            {!isOwn && (
              <button className="link" onClick={() => showSnapshot(drawn)}>
                Open
              </button>
            )}
          </span>
        )}
        <figure className="main">
          <Chart
            figure={main}
            onPick={view === 'sweep' ? (index) => adoptRun(shown.subject, index) : undefined}
          />
          <figcaption className="caption">
            {main.caption}
            {view === 'sweep' && ' Click a point to adopt it.'}
          </figcaption>
        </figure>
        {others.map(({ id, figure }) => (
          <figure key={id} title={figure.caption}>
            <h3 className="clip">{figure.title}</h3>
            <Chart figure={figure} />
            <figcaption className="caption">{figure.caption}</figcaption>
          </figure>
        ))}
      </div>
    </>
  );
}
