/** The runs of a sweep over size, as one series for each variant and each other setting. */
import { groupBy, unique } from '../../base/collections';
import { describePoint } from '../../model/describe';
import { problemOf } from '../../model/problems/catalogue';
import type { Snapshot } from '../../files/snapshot';
import { count, prefixed } from '../../base/format';
import type { Request } from '../../model/request-schema';
import { isTimed, type TimedRun } from '../../model/run';
import { ticked } from './parts';
import type { Theme } from './theme';

export interface SizeSeries {
  name: string;
  variant: string;
  /** Numbers the other settings, for telling one variant's series apart. */
  setting: number;
  settingName: string;
  points: { size: number; run: TimedRun }[];
}

export function sizeAxisOf(request: Request): number | undefined {
  const { sweep = [] } = request;
  const names = ['size', ...problemOf(request).sizeParams];
  const axis = sweep.findIndex(
    ({ name, values }) => names.includes(name) && unique(values).length > 1,
  );
  return axis < 0 ? undefined : axis;
}

export function seriesBySize({ request, runs }: Snapshot, axis: number): SizeSeries[] {
  const without = <Item>(items: Item[] = []) => items.filter((_, index) => index !== axis);
  const settingOf = (run: TimedRun) =>
    describePoint({ ...request, sweep: without(request.sweep) }, { ...run, at: without(run.at) });
  const sizeOf = ({ at }: TimedRun) => Number(request.sweep?.[axis]?.values[at?.[axis] ?? 0]);
  const timed = runs.filter(isTimed);
  const settings = unique(timed.map(settingOf));
  return [...groupBy(timed, (run) => [run.variant, settingOf(run)].filter(Boolean).join(', '))].map(
    ([name, group]) => ({
      name,
      variant: group[0]?.variant ?? '',
      setting: settings.indexOf(settingOf(group[0] as TimedRun)),
      settingName: settingOf(group[0] as TimedRun),
      points: group.map((run) => ({ size: sizeOf(run), run })).sort((a, b) => a.size - b.size),
    }),
  );
}

export function sizeName(request: Request, axis: number): string {
  const { sweep } = request;
  const name = sweep?.[axis]?.name ?? 'size';
  return name === 'size' ? problemOf(request).sizeParams.join(' = ') : name;
}

const writeSize = (size: number): string =>
  size >= 1e5 ? prefixed(size, '', 'round') : count(size);

export function sizeAxis(theme: Theme, name: string, sizes: number[]): object {
  const [low, high] = [Math.min(...sizes), Math.max(...sizes)];
  const margin = Math.max((high / low) ** 0.04, 1.05);
  return {
    ...ticked(
      theme,
      'x',
      name,
      writeSize,
      unique(sizes).sort((a, b) => a - b),
    ),
    min: low / margin,
    max: high * margin,
  };
}

/** A second setting of the same variant gets a thinner, paler line. */
export const settingStyle = (setting: number) =>
  setting === 0 ? {} : { width: 1.25, opacity: 0.55, type: [1 + 2 * setting, 3] };
