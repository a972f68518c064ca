/** Where a run's time goes, from allocation to the output on the host. */
import type { SeriesOption } from 'echarts';
import { sum } from '../../base/collections';
import { bytes, count, duration, plural } from '../../base/format';
import { describeWithCopies, isManaged } from '../../model/copies';
import { chunkSeries, STREAMS } from './overlap';
import { inTurnMs, overlappedMs, phaseLabel, phaseMs, PHASES } from '../tables/profile';
import type { Profile, Run } from '../../model/run';
import type { FigureMaker } from './figure';
import { categoryAxis, frame, legend, linearAxis } from './parts';
import { PHASE_HUES, shade } from './theme';

const describeMigration = ({ migration }: Profile): string | undefined =>
  migration &&
  `${bytes(migration.bytesToDevice)} in, ${bytes(migration.bytesToHost)} out; faults: ${count(migration.gpuFaultGroups)} GPU groups, ${count(migration.cpuFaults)} CPU`;

function sourceOfCounts(managed: Run[]): string {
  const uncounted = managed.filter(({ profile }) => !profile?.migration).length;
  if (uncounted === managed.length)
    return 'Page faults were not counted: CUPTI was missing, or lost records.';
  const gap = uncounted > 0 ? `, which lost the records of ${plural(uncounted, 'run')}` : '';
  return `Migrated bytes and page faults are from CUPTI${gap}.`;
}

type Profiled = Run & { profile: Profile };

const allocationOf = (run: Run): number => phaseMs(run, 'allocate') ?? 0;

/** From the first allocation to the last byte's arrival. */
const totalOf = (run: Profiled): number =>
  run.profile.overlap
    ? allocationOf(run) + (overlappedMs(run) ?? 0)
    : sum(run.profile.phases.map(({ ms }) => ms));

function noteOn(run: Profiled): string {
  const { profile } = run;
  const time = profile.overlap
    ? `${duration(overlappedMs(run) ?? 0)} overlapped, or ${duration(inTurnMs(run))} one after another`
    : `kernel ${duration(phaseMs(run, 'kernel') ?? 0)} of ${duration(totalOf(run))}`;
  return [time, describeMigration(profile)].filter(Boolean).join('; ');
}

function captionOf(runs: Profiled[]): string {
  const managed = runs.filter(isManaged);
  const pinningMs = runs.find(({ profile }) => profile.pinningMs)?.profile.pinningMs;
  return [
    'Each is timed on the host, in a pass of its own.',
    runs.some(({ profile }) => profile.overlap) && 'Overlapped chunks are timed on the GPU.',
    pinningMs && `Pinning the memory took ${duration(pinningMs)} more, once.`,
    managed.length > 0 &&
      `On demand, pages migrate while the kernel waits, so that is in its time. ${sourceOfCounts(managed)}`,
  ]
    .filter(Boolean)
    .join(' ');
}

export const phasesFigure: FigureMaker = ({ snapshot: { request, runs: all, recording } }) => {
  const runs = all.filter((run): run is Profiled => run.profile !== undefined);
  if (runs.length === 0) return undefined;
  const phases = PHASES.filter((name) => runs.some((run) => phaseMs(run, name) !== undefined));
  const longest = Math.max(...runs.map(totalOf));

  return {
    title: 'The phases of one pass',
    caption: captionOf(runs),
    draw: ({ theme, width, height }) => {
      const rowHeight = Math.min(200, (height - 78) / runs.length);
      const barWidth = Math.min(rowHeight * 0.4, 56);
      const notes: SeriesOption = {
        type: 'scatter',
        silent: true,
        symbolSize: 0,
        itemStyle: { opacity: 1 },
        data: runs.map((run, row) => ({
          value: [0, row],
          label: {
            show: rowHeight >= 40,
            position: 'right' as const,
            distance: 0,
            offset: [0, barWidth / 2 + 10],
            fontSize: 11,
            color: theme.muted,
            formatter: () => noteOn(run),
          },
        })),
      };
      return {
        ...frame(theme),
        legend: {
          ...legend(theme, phases.map(phaseLabel)),
          itemWidth: 12,
        },
        grid: { left: 8, right: 24, top: 32, height: rowHeight * runs.length },
        xAxis: linearAxis(theme, 'x', 'time', (ms) => duration(ms, 'round')),
        yAxis: categoryAxis(
          theme,
          'y',
          '',
          runs.map((run) => describeWithCopies(request, run)),
        ),
        series: [
          ...phases.map((name): SeriesOption => ({
            type: 'bar',
            name: phaseLabel(name),
            stack: 'pass',
            barWidth,
            itemStyle: {
              color: shade(PHASE_HUES[name], theme),
              decal: recording
                ? {
                    color: `${theme.background}44`,
                    dashArrayX: [1, 0],
                    dashArrayY: [1, 6],
                    rotation: 0.8,
                  }
                : undefined,
            },
            data: runs.map((run) => {
              const isInLanes = run.profile.overlap && name !== 'allocate';
              const ms = isInLanes ? 0 : (phaseMs(run, name) ?? 0);
              const show = (ms / longest) * (width - 260) > 64;
              return {
                value: ms,
                tip: `${phaseLabel(name)}: ${duration(ms)}`,
                label: {
                  show,
                  color: theme.dark ? '#101318' : '#ffffff',
                  fontWeight: 600,
                  formatter: () => duration(ms),
                },
              };
            }),
          })),
          ...STREAMS.map((name, nth) =>
            chunkSeries(
              name,
              theme,
              runs.map((run, row) => ({ run, row, originMs: allocationOf(run) })),
              {
                top: (nth / STREAMS.length - 0.5) * barWidth,
                height: barWidth / STREAMS.length - 0.5,
              },
            ),
          ),
          notes,
        ],
      };
    },
  };
};
