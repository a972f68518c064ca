/** Where a run's time goes, from allocation to the output on the host. */
import type { SeriesOption } from 'echarts';
import { sum } from '../../base/collections';
import { describeRun } from '../../model/describe';
import { bytes, count, duration, plural } from '../../base/format';
import { phaseLabel, phaseMs, PHASES } from '../tables/profile';
import type { Profile, Run } from '../../model/run';
import type { FigureMaker } from './figure';
import { categoryAxis, frame, legend, linearAxis } from './parts';
import { shade, type Hue } from './theme';

const HUES: Record<(typeof PHASES)[number], Hue> = {
  allocate: 'grey',
  'copy-in': 'orange',
  prefetch: 'red',
  clear: 'pink',
  kernel: 'blue',
  'copy-back': 'green',
  'migrate-back': 'sky',
};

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

export const phasesFigure: FigureMaker = ({ snapshot: { request, runs: all, recording } }) => {
  const runs = all.filter((run): run is Run & { profile: Profile } => run.profile !== undefined);
  if (runs.length === 0) return undefined;
  const totalOf = ({ profile }: (typeof runs)[number]) => sum(profile.phases.map(({ ms }) => ms));
  const phases = PHASES.filter((name) => runs.some((run) => phaseMs(run, name) !== undefined));
  const longest = Math.max(...runs.map(totalOf));
  const managed = runs.filter(
    ({ params }) => params.memory === 'managed' || params.memory === 'prefetched',
  );

  return {
    title: 'The phases of one pass',
    caption: `Each is timed on the host, in a pass of its own.${managed.length > 0 ? ` On demand, pages migrate while the kernel waits, so that is in its time. ${sourceOfCounts(managed)}` : ''}`,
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
            formatter: () =>
              [
                `kernel ${duration(phaseMs(run, 'kernel') ?? 0)} of ${duration(totalOf(run))}`,
                describeMigration(run.profile),
              ]
                .filter(Boolean)
                .join('; '),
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
          runs.map((run) => describeRun(request, run)),
        ),
        series: [
          ...phases.map((name): SeriesOption => ({
            type: 'bar',
            name: phaseLabel(name),
            stack: 'pass',
            barWidth,
            itemStyle: {
              color: shade(HUES[name], theme),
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
              const ms = phaseMs(run, name) ?? 0;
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
          notes,
        ],
      };
    },
  };
};
