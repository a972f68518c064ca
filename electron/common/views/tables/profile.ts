/** The phases of a pass, and the pages that moved, as rows of text. */
import { describeRun } from '../../model/describe';
import type { Snapshot } from '../../files/snapshot';
import { bytes, count, duration } from '../../base/format';
import type { Profile, Run } from '../../model/run';
import type { Column } from './table';
import { sum } from '../../base/collections';

/** In the order in which they happen. */
export const PHASES = [
  'allocate',
  'copy-in',
  'prefetch',
  'clear',
  'kernel',
  'copy-back',
  'migrate-back',
] as const;

export const phaseLabel = (phase: string): string => phase.replace('-', ' ');

export const phaseMs = ({ profile }: Run, wanted: string): number | undefined =>
  profile?.phases.find(({ name }) => name === wanted)?.ms;

/** The whole pass, where its phases overlap. */
export const overlappedMs = ({ profile }: Run): number | undefined =>
  profile?.overlap?.reduce((latest, { endMs }) => Math.max(latest, endMs), 0);

/** What an overlapped pass does, one after another. */
export const inTurnMs = (run: Run): number =>
  sum(['copy-in', 'kernel', 'copy-back'].map((name) => phaseMs(run, name) ?? 0));

const MIGRATION: [keyof NonNullable<Profile['migration']>, string, (amount: number) => string][] = [
  ['bytesToDevice', 'Migrated in', bytes],
  ['bytesToHost', 'Migrated out', bytes],
  ['gpuFaultGroups', 'GPU fault groups', count],
  ['cpuFaults', 'CPU faults', count],
];

/** Only the runs that have a profile, and the columns that have something in them. */
export function profileTable({ request, runs: all }: Snapshot): { columns: Column[]; runs: Run[] } {
  const runs = all.filter(({ profile }) => profile);
  const measured = (
    heading: string,
    read: (run: Run) => number | undefined,
    write: (amount: number) => string,
  ): Column => ({
    key: heading,
    heading,
    numeric: true,
    cell(run) {
      const amount = read(run);
      return amount === undefined ? '' : write(amount);
    },
  });
  const columns: Column[] = [
    { key: 'run', heading: 'One pass of', cell: (run) => describeRun(request, run) },
    ...PHASES.map((phase) =>
      measured(
        phaseLabel(phase).replace(/^./, (first) => first.toUpperCase()),
        (run) => phaseMs(run, phase),
        duration,
      ),
    ),
    measured('All, overlapped', overlappedMs, duration),
    ...MIGRATION.map(([key, heading, write]) =>
      measured(heading, ({ profile }) => profile?.migration?.[key], write),
    ),
  ];
  return { runs, columns: columns.filter(({ cell }) => runs.some(cell)) };
}
