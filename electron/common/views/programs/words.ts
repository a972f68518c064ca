/** A checked program in words, for the terminal, the report and the window alike. */
import { groupBy } from '../../base/collections';
import { bytes, count, duration, list, plural } from '../../base/format';
import type { ProgramSnapshot } from '../../files/program-snapshot';
import type { Place, ProgramLaunch, ProgramRun, ProgramStory, Step } from '../../model/program-run';
import type { Finding } from '../../model/run';
import { shapeText } from '../../programs/device';

export const placeText = ({ file, line }: Place): string =>
  line ? `${file ? `${file}:` : ''}${line}` : '';

/** Such as "add<<<4, 256>>>". */
export const launchText = ({ kernel, grid, block, sharedBytes }: ProgramLaunch): string =>
  `${kernel}<<<${[shapeText(grid), shapeText(block), ...(sharedBytes ? [bytes(sharedBytes)] : [])].map((each) => each.replaceAll(',', '')).join(', ')}>>>`;

export function stepText({ buffers, launches }: ProgramStory, step: Step): string {
  const nameOf = (wanted?: number): string =>
    wanted
      ? (buffers.find(({ number }) => number === wanted)?.name ?? `buffer ${wanted}`)
      : 'the host';
  const launch = launches[(step.launch ?? 0) - 1];
  const what =
    step.kind === 'copy'
      ? `${nameOf(step.from)} → ${nameOf(step.buffer)}`
      : step.kind !== 'host' && step.buffer && nameOf(step.buffer);
  const details = [what, step.bytes && bytes(step.bytes), step.stream && `stream ${step.stream}`]
    .filter(Boolean)
    .join(', ');
  const call = launch
    ? launchText(launch)
    : step.kind === 'host'
      ? `The host ${step.call}`
      : step.call;
  return [call, details && `(${details})`, step.error && `fails with ${step.error}`]
    .filter(Boolean)
    .join(' ');
}

/** The launches of one line in one shape, with one outcome, share a row. */
export function launchRows({
  launches,
}: ProgramStory): { launch: ProgramLaunch; times: string; onGpu: string }[] {
  const keyOf = (launch: ProgramLaunch): string =>
    [placeText(launch), launchText(launch), launch.status].join();
  return [...groupBy(launches, keyOf).values()].map((group) => {
    const times = group.flatMap(({ gpuMs }) => gpuMs ?? []).sort((a, b) => a - b);
    const median = times[Math.floor(times.length / 2)];
    return {
      launch: group[0] as ProgramLaunch,
      times: count(group.length),
      onGpu: median === undefined ? '' : duration(median),
    };
  });
}

/** The source that a finding's lines are in. */
export function sourceOf(
  { request: { program } }: ProgramSnapshot,
  { file }: Pick<Finding, 'file'>,
): string {
  return program.files.find(({ name }) => name === (file ?? program.units[0]))?.text ?? '';
}

export function verdictText({ status, findings, program }: ProgramRun): string {
  const mistakes = findings.filter(({ severity }) => severity === 'error');
  const warnings = findings.filter(({ severity }) => severity === 'warning').length;
  const launched = program.launches.length + (program.omitted?.launches ?? 0);
  switch (status) {
    case 'ok':
      return `no mistake was found in ${launched === 1 ? '1 launch' : `${count(launched)} launches`}${warnings > 0 ? `, but look at the ${warnings > 1 ? 'warnings' : 'warning'}` : ''}`;
    case 'wrong':
    case 'refused':
      return plural(mistakes.length, 'mistake');
    case 'failed':
      return mistakes[0]?.code === 'compile-error' ? 'it does not compile' : 'it did not end well';
    case 'unavailable':
      return 'it cannot be checked here';
    case 'skipped':
    case 'cancelled':
      return 'it did not run to its end';
  }
}

/** What a reader must know to weigh the output. */
export function caveats({ timesItself, omitted, wrote }: ProgramStory): string[] {
  return [
    timesItself && "Any time that it printed is the replay's, and says nothing of a GPU.",
    wrote &&
      `It wrote ${list(wrote.length > 4 ? [...wrote.slice(0, 3), `${wrote.length - 3} more files`] : wrote)} in a scratch folder of its own.`,
    omitted?.outputBytes && `${bytes(omitted.outputBytes)} more of its output was not kept.`,
    omitted?.launches &&
      `${count(omitted.launches)} later launches were checked, but are not listed.`,
  ].filter((text) => typeof text === 'string');
}
