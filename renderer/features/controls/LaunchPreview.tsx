import { describeSize, describeLaunch } from '#common/model/describe';
import { problemOf } from '#common/model/problems/catalogue';
import { bytes, count, digits, percent, plural, prefixed, shape } from '#common/base/format';
import { isOwnRun } from '#common/model/source/own-kernel';
import { UNWRITTEN_COLOUR } from '#common/views/pictures/layers';
import { area, coverageOf } from '#common/model/geometry';
import { combined, demandOf } from '#common/planning/memory';
import { occupancyOf } from '#common/planning/occupancy';
import type { Run } from '#common/model/run';
import { useApp } from '../../stores/app';
import { useControls, useKey, useRequest } from '../../stores/controls';
import { useRecordings } from '../../stores/library';
import { Facts } from '../../ui/Facts';
import { LaunchMap } from './LaunchMap';
import { variantsOf } from '#common/model/variants';
import { isTooSmallToRate } from '#common/measuring/rates';
import { Term, WithTerms } from '../../ui/Term';

const brief = (amount: number): string => (amount < 1e8 ? count(amount) : prefixed(amount, ''));

/**
 * Without a GPU, occupancy is worked out for the recorded one, and says so. It waits for a grid that
 * gives each SM a block: until then, it is the grid and no limit of an SM that leaves them empty.
 */
function Occupancy({ run }: { run: Run }) {
  const own = useControls((state) => state.preview?.machine.gpu);
  const isTooSmall = isTooSmallToRate(useRequest());
  const recordings = useRecordings(useKey(), !own && !isTooSmall);
  const recorded = recordings
    ?.flatMap(({ machine, runs }) => runs.map((each) => ({ ...each, gpu: machine.gpu })))
    .find(({ variant, kernel }) => variant === run.variant && kernel);
  const [gpu, kernel] = own ? [own, run.kernel] : [recorded?.gpu, recorded?.kernel];
  if (!gpu || !kernel || !run.launch || area(run.launch.block) > kernel.maxThreadsPerBlock)
    return null;
  if (area(run.launch.grid) < gpu.sms || isTooSmall) return null;
  const { share, blocksPerSm, limit, waves } = occupancyOf(gpu, kernel, run.launch);
  return (
    <div className="occupancy">
      <div className="row">
        <span className="muted">
          <Term of="occupancy">Occupancy</Term>
        </span>
        <progress value={share} aria-label="Occupancy" />
        <b>{percent(share)}</b>
      </div>
      <p className="muted">
        {plural(blocksPerSm, 'block')} an <Term of="sm">SM</Term>, limited by{' '}
        <WithTerms text={limit} />; {waves < 0.01 ? 'under 0.01' : digits(waves)}{' '}
        <Term of="wave">waves</Term>
        {!own && `, on the recorded ${gpu.name}`}.
      </p>
    </div>
  );
}

export function LaunchPreview() {
  const preview = useControls((state) => state.preview);
  const request = useRequest();
  const variants = useApp((state) => state.facilities?.variants);
  const plans = preview?.plans.filter(({ run }) => run.status !== 'unavailable') ?? [];
  if (!plans[0]) return null;

  const demand = demandOf(plans.map(({ footprint }) => footprint).reduce(combined));
  const memory: [string, string][] = [
    ['Host', bytes(demand.host)],
    ...(demand.gpu > 0 ? [['GPU', bytes(demand.gpu)] as [string, string]] : []),
  ];
  const needs = memory.map(([side, size]): [string, string] => [`${side} memory`, size]);
  const isSimple = (each: Run) =>
    variantsOf(each, variants ?? []).some(
      ({ name, kind }) => name === each.variant && kind === 'simple',
    );
  const run = plans.map((plan) => plan.run).find(isSimple);
  const own = plans.find((plan) => isOwnRun(plan.run))?.run;
  if (own?.launch) {
    // Which cells its threads take is up to the kernel, so there is nothing to draw.
    return (
      <div className="preview">
        <Facts facts={[['Your kernel', `grid ${describeLaunch(own)}`], ...needs]} />
        <Occupancy run={own} />
      </div>
    );
  }
  if (!run?.launch) {
    return (
      <div className="preview">
        {problemOf(plans[0].run).params.block && !request.kernel && (
          <p className="muted">
            The chosen variants take no block or grid: tuned kernels have a shape of their own.
          </p>
        )}
        <Facts facts={needs} />
      </div>
    );
  }

  const domain = problemOf(run).domain(run.params);
  const { threads, surplus, missed } = coverageOf(domain, run.launch);
  const key = (swatch: React.ReactNode, label: string, amount: number, bad = false) => (
    <div className={bad ? 'bad' : undefined}>
      <dt className="row">
        {swatch}
        {label}
      </dt>
      <dd>{brief(amount)}</dd>
    </div>
  );
  return (
    <div className="preview">
      {request.sweep && (
        <p className="muted">
          At {describeSize(problemOf(run), run.params)}, in blocks of {shape(run.launch.block)}:
        </p>
      )}
      <div className="preview-body">
        <LaunchMap
          domain={domain}
          launch={run.launch}
          description={`${plural(area(run.launch.grid), 'block')} over the data, with ${plural(surplus, 'idle thread')} and ${count(missed)} missed`}
        />
        <dl className="facts">
          {key(<span className="swatch covered" />, 'Busy', threads - surplus)}
          {key(<span className="swatch idle" />, 'Idle', surplus)}
          {key(
            <span className="swatch" style={{ background: UNWRITTEN_COLOUR }} />,
            'Missed',
            missed,
            missed > 0,
          )}
          {memory.map(([side, size]) => (
            <div key={side} title={`${side} memory needed`}>
              <dt>{side}</dt>
              <dd>{size}</dd>
            </div>
          ))}
        </dl>
      </div>
      <Occupancy run={run} />
    </div>
  );
}
