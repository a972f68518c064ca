import type { ChartView } from '#common/views/charts/view-names';
import type { Subject } from '#common/views/charts/figure';
import { unique } from '#common/base/collections';
import { problemOf } from '#common/model/problems/catalogue';
import { isTimed, type Run } from '#common/model/run';
import { overlaySeeds, sweepBlocks, sweepSizes } from '../../app/running/sweeping';
import { changeWorkspace } from '../../stores/results';
import { Button } from '../../ui/Button';
import { asOptions, Select } from '../../ui/Choice';

/** The runs that a view of one variant can draw. */
const DRAWABLE: Partial<Record<ChartView, (run: Run) => unknown>> = {
  sum: ({ picture }) => picture,
  bars: ({ picture }) => picture,
  curve: ({ picture }) => picture,
  blocks: ({ blocks }) => blocks,
  convergence: ({ curve }) => curve,
  timing: ({ timing }) => timing?.host,
  sweep: ({ status }) => status !== 'unavailable',
};

interface Props {
  view: ChartView;
  subject: Subject;
  /** The one variant that the view's main figure shows, if it shows only one. */
  variant?: string;
}

/** The choices and next steps that belong to a view. */
export function Tools({ view, subject: { snapshot, baseline }, variant }: Props) {
  const variantsWhere = (wanted?: (run: Run) => unknown) =>
    unique(snapshot.runs.filter((run) => wanted?.(run)).map((run) => run.variant));
  const baselines = variantsWhere((run) => isTimed(run) && run.ranOn === 'cpu');
  const variants = variantsWhere(DRAWABLE[view]);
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
      {variant && variants.length > 1 && (
        <Select
          label="Variant"
          value={variant}
          options={asOptions(variants)}
          onChange={(chosen) => changeWorkspace({ focus: { variant: chosen } })}
        />
      )}
      {(view === 'speedup' || view === 'bandwidth' || view === 'roofline') && (
        <Button onClick={sweepSizes}>Sweep sizes</Button>
      )}
      {view === 'sweep' && problemOf(snapshot.request).params.block && (
        <Button onClick={sweepBlocks}>Sweep blocks</Button>
      )}
      {view === 'convergence' && <Button onClick={overlaySeeds}>Overlay 8 seeds</Button>}
    </>
  );
}
