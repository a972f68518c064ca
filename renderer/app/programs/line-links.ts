/** The ways between a program's lines, its findings, its launches and its buffers. */
import type { ProgramSnapshot } from '#common/files/program-snapshot';
import type { Place, ProgramLaunch } from '#common/model/program-run';
import { hasThreads } from '#common/views/code/kernel-pictures';
import { chooseWarp } from '#common/views/code/warp-choice';
import { fileOf, launchWithFinding, replayOf } from '#common/views/programs/launches';
import { changeProgramWorkspace, programWorkspaceOf } from '../../stores/programs';

export function pointAt(snapshot: ProgramSnapshot, place: Place): void {
  if (place.line)
    changeProgramWorkspace({ file: fileOf(snapshot, place), pointed: { line: place.line } });
}

export function showStep(snapshot: ProgramSnapshot, index: number): void {
  const step = snapshot.runs[0].program.timeline[index];
  changeProgramWorkspace({
    step: index,
    ...(step?.kind === 'launch' && { launch: step.launch, inKernel: undefined }),
  });
  pointAt(snapshot, step ?? {});
}

export const hasWarpAt = (
  snapshot: ProgramSnapshot,
  launch: ProgramLaunch,
  file: string,
  line?: number,
): boolean => {
  const replay = replayOf(snapshot, launch, file);
  return (
    replay.file === file &&
    (replay.warps ?? []).some((site) => site.line === line && site.steps.length > 0)
  );
};

/** In the chosen launch if that ran the line, or else in the first that did. */
export function showWarpAt(snapshot: ProgramSnapshot, file: string, line: number): void {
  const { launches } = snapshot.runs[0].program;
  const chosen = launches.filter(({ number }) => number === programWorkspaceOf().launch);
  const launch = [...chosen, ...launches].find((each) => hasWarpAt(snapshot, each, file, line));
  if (!launch) return;
  const site = chooseWarp(replayOf(snapshot, launch, file), { line })?.choice.site;
  changeProgramWorkspace({
    tab: 'warp',
    launch: launch.number,
    file,
    inKernel: { line, site },
    pointed: undefined,
  });
}

/** Its line, and its picture if it has one. */
export function showFinding(snapshot: ProgramSnapshot, index: number): void {
  const [run] = snapshot.runs;
  const [finding, launch] = [run.findings[index], launchWithFinding(run, index)];
  if (!finding) return;
  const [file, [line] = []] = [fileOf(snapshot, finding), finding.lines];
  if (launch) changeProgramWorkspace({ launch: launch.number });
  if (launch && hasThreads(finding)) {
    const inKernel = { line, finding: replayOf(snapshot, launch, file).findings.indexOf(finding) };
    changeProgramWorkspace({ tab: 'warp', inKernel });
  } else if (launch && line) showWarpAt(snapshot, file, line);
  pointAt(snapshot, { file, line });
}

export const showBuffer = (buffer: number, launch?: number): void =>
  changeProgramWorkspace({ tab: 'buffers', buffer, launch });
