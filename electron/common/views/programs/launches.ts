/** One launch, and one file, of a checked program, as the views of code take them. */
import { count, bytes, duration, plural } from '../../base/format';
import type { ProgramSnapshot } from '../../files/program-snapshot';
import { WARP_SIZE } from '../../model/geometry';
import type { ProgramLaunch, ProgramRun } from '../../model/program-run';
import { notesOfFinding, type LineNote } from '../code/line-notes';
import type { Replayed } from '../code/replayed';

export const fileOf = ({ request }: ProgramSnapshot, { file }: { file?: string }): string =>
  file ?? request.program.units[0] ?? '';

export const inFile = <Item extends { file?: string }>(
  snapshot: ProgramSnapshot,
  file: string,
  items: Item[] = [],
): Item[] => items.filter((item) => fileOf(snapshot, item) === file);

export const launchWithFinding = (
  { program }: ProgramRun,
  finding: number,
): ProgramLaunch | undefined => program.launches.find(({ findings }) => findings.includes(finding));

/** The one that is asked for, or else the one with the gravest finding. */
export function chooseLaunch(
  { program: { launches } }: ProgramRun,
  wanted?: number,
): ProgramLaunch | undefined {
  const gravest = Math.min(...launches.flatMap(({ findings }) => findings));
  return (
    launches[(wanted ?? 0) - 1] ??
    launches.find(({ findings }) => findings.includes(gravest)) ??
    launches[0]
  );
}

const warpsOf = ({ program }: ProgramRun, { warps, like = 0 }: ProgramLaunch) =>
  warps ?? program.launches[like - 1]?.warps ?? [];

/** The launch's part in `file`, or if it has none there, in the file of its kernel. */
export function replayOf(
  snapshot: ProgramSnapshot,
  launch: ProgramLaunch,
  wanted: string,
): Replayed & { file: string } {
  const [run] = snapshot.runs;
  const warps = warpsOf(run, launch);
  const found = launch.findings.flatMap((index) => run.findings[index] ?? []);
  const places = [...found.filter(({ threads }) => threads?.length), ...warps];
  const file =
    places[0] && inFile(snapshot, wanted, places).length === 0
      ? fileOf(snapshot, places[0])
      : wanted;
  return {
    file,
    variant: launch.kernel,
    launch,
    findings: inFile(snapshot, file, found),
    costs: inFile(snapshot, file, launch.costs),
    warps: inFile(snapshot, file, warps),
  };
}

/** The compiler's messages are among them, since nothing compiles a program as it is typed. */
export function notesIn(snapshot: ProgramSnapshot, file: string): LineNote[] {
  const [run] = snapshot.runs;
  return run.findings.flatMap((finding, index) =>
    fileOf(snapshot, finding) === file
      ? notesOfFinding(finding, index, launchWithFinding(run, index))
      : [],
  );
}

export function launchFacts({
  grid,
  block,
  sharedBytes,
  stream,
  gpuMs,
}: ProgramLaunch): [label: string, value: string][] {
  const total = ([x, y, z]: ProgramLaunch['grid']) => x * y * z;
  const sides = (shape: ProgramLaunch['grid'], noun: string) => {
    const used = shape.slice(0, shape.findLastIndex((side) => side !== 1) + 1);
    return `${used.length > 1 ? `${used.map(count).join(' × ')} = ` : ''}${plural(total(shape), noun)}`;
  };
  const facts: [string, string | false][] = [
    ['Grid', sides(grid, 'block')],
    [
      'Block',
      `${sides(block, 'thread')}, in ${plural(Math.ceil(total(block) / WARP_SIZE), 'warp')}`,
    ],
    ['In all', plural(total(grid) * total(block), 'thread')],
    ['Shared memory', sharedBytes > 0 && `${bytes(sharedBytes)} a block, set by the launch`],
    ['Stream', stream !== undefined && String(stream)],
    ['On the GPU', gpuMs !== undefined && duration(gpuMs)],
  ];
  return facts.flatMap(([label, value]) => (value ? [[label, value]] : []));
}
