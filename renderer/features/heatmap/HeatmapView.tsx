import { Ban, Grid3x3 } from 'lucide-react';
import { useMemo } from 'react';
import { provenance, type Subject } from '#common/views/charts/figure';
import { describeRun } from '#common/model/describe';
import { count } from '#common/base/format';
import { firstLayer, LAYER_LABELS, layersOf, scaleOf } from '#common/views/pictures/layers';
import { gridLiesOverOutput, picturedArray } from '#common/model/pictured-array';
import { inputBeside } from '#common/views/pictures/beside';
import { storyOf } from '#common/views/pictures/cell-story';
import { wholeMatrix } from '#common/views/pictures/run-to-show';
import { overviewOf, unpackTile } from '#common/model/tile';
import { matrixResult, type Run } from '#common/model/run';
import { pointAtLine } from '../../app/line-links';
import { changeWorkspace, useResults, useIsRunning, useWorkspace } from '../../stores/results';
import { Segmented } from '../../ui/Choice';
import { Empty, Waiting } from '../../ui/Empty';
import { useHeld } from '../../ui/hooks';
import { HeatmapCanvas } from './HeatmapCanvas';
import { InputPanel } from './InputPanel';
import { Legend } from './Legend';
import { useLink } from './link';
import { useTile, useTilesOfRun } from './tiles';
import './heatmap.css';

const WHERE = { gpu: 'on the GPU', cpu: 'on the CPU', replay: 'replayed on the CPU' };

function RowTable({ offsets, rows }: { offsets: number[]; rows: number }) {
  return (
    <div className="row-table" tabIndex={0} role="group" aria-label="Row pointers">
      <h3>Row pointers</h3>
      <p className="muted">This kernel finds each row in a table of where it starts.</p>
      <pre>
        {offsets
          .map((offset, row) => `${`[${row}]`.padEnd(4)} → cells + ${count(offset)} B`)
          .join('\n')}
      </pre>
      {rows > offsets.length && <p className="muted">and {count(rows - offsets.length)} more</p>}
    </div>
  );
}

interface Props {
  subject: Subject;
  run: Run;
  /** In place of the run's name. */
  heading?: string;
}

function Picture({ subject: { snapshot }, run, heading }: Props) {
  const [running, busy] = [useIsRunning(), useResults(({ activity }) => activity !== undefined)];
  const { result, layer: chosen } = useWorkspace();
  const tiles = useTilesOfRun(run, busy ? undefined : result?.options);
  const region = useMemo(() => wholeMatrix(run), [run]);
  // A large sweep keeps no pictures, but the engine can make one again.
  const fetched = useTile(
    tiles,
    !run.picture && run.result && region ? overviewOf(region.rows, region.cols) : undefined,
  );
  const fresh = useMemo(() => {
    const overview = run.picture ? unpackTile(run.picture) : fetched.tile;
    return overview && region && { run, overview, region };
  }, [run, fetched.tile, region]);
  const shown = useHeld(fresh, run.status === 'pending' || fetched.loading);

  const layers = useMemo(() => (shown ? layersOf(shown.overview) : []), [shown]);
  const layer =
    chosen && layers.includes(chosen) ? chosen : shown && firstLayer(shown.run, shown.overview);
  const input = useMemo(() => shown && inputBeside(shown.run), [shown]);
  const link = useLink();
  const scale = useMemo(
    () => shown && layer && scaleOf(shown.overview, layer, shown.run, input?.overview),
    [shown, layer, input],
  );
  const name = heading ?? describeRun(snapshot.request, run);
  if (!shown || !scale) {
    if (fetched.loading || (running && run.status !== 'refused'))
      return <Waiting>Running {name}…</Waiting>;
    if (run.result)
      return (
        <Empty icon={Grid3x3} title="No picture was saved">
          {fetched.problem ??
            'A large sweep keeps pictures only of its mistakes. Run it again to see any of them.'}
        </Empty>
      );
    return (
      <Empty
        icon={Ban}
        title={`${name} ${run.status === 'failed' ? 'failed' : `is ${run.status}`}, so there is no output`}
      >
        {(run.findings.find(({ code }) => code === 'partial-replay') ?? run.findings[0])?.message}
      </Empty>
    );
  }

  const { launch, params } = shown.run;
  const array = picturedArray(shown.run);
  const oneOfSeveral = matrixResult(shown.run)?.array;
  const hasOwnBlocks =
    gridLiesOverOutput(shown.run) && String(launch?.block) === String(params.block);
  return (
    <>
      <div className="toolbar">
        <h2 className="clip" title={provenance(snapshot)}>
          {heading ?? describeRun(snapshot.request, shown.run)}
          {oneOfSeveral && `: ${oneOfSeveral}`}{' '}
          <span className="muted">{WHERE[shown.run.ranOn]}</span>
        </h2>
        <div className="spacer" />
        <Segmented
          label="Layer"
          value={scale.layer}
          options={layers.map((each) => [each, LAYER_LABELS[each]])}
          onChange={(picked) => changeWorkspace({ layer: picked })}
        />
      </div>
      <div className="heatmap-body" data-cells={`${shown.region.rows}x${shown.region.cols}`}>
        {input && <InputPanel input={input} scale={scale} link={link} />}
        <div className="heatmap-panel">
          {input && <h3>{array?.name}</h3>}
          <HeatmapCanvas
            link={link}
            {...shown}
            scale={scale}
            tiles={shown === fresh ? tiles : undefined}
            launch={hasOwnBlocks ? launch : undefined}
            storyOf={(tile, row, col) =>
              storyOf(shown.run, tile, shown.region.cols, row, col, array?.isList)
            }
            onWriter={({ line, text }) => pointAtLine(shown.run, line, text)}
          />
        </div>
        {shown.run.rowTable && <RowTable offsets={shown.run.rowTable} rows={shown.region.rows} />}
      </div>
      <Legend scale={scale} tile={shown.overview} />
    </>
  );
}

export const HeatmapView = ({ run, ...rest }: Omit<Props, 'run'> & { run?: Run }) =>
  run && <Picture run={run} {...rest} />;
