/** The ways between the lines of a kernel and its pictures. */
import type { Finding, Run } from '#common/model/run';
import { hasThreads } from '#common/views/code/kernel-pictures';
import { chooseWarp, sitesOf, type KernelChoice } from '#common/views/code/warp-choice';
import { changeWorkspace, workspaceOf } from '../stores/results';

/** A run of a plain kernel, and the text that it had then. All lines here count in that text. */
export interface Explained {
  run: Run;
  source: string;
}

export const pointAtLine = (run: Run, line: number, text?: string): void =>
  changeWorkspace({ pointed: { run, line, text } });

export function chooseInKernel(explained: Explained, choice: KernelChoice): void {
  const { variant, at } = explained.run;
  changeWorkspace({
    tab: 'warp',
    focus: { variant, at },
    inKernel: { ...explained, choice },
    pointed: undefined,
  });
}

export const hasWarpAt = (run: Run, line?: number): boolean =>
  sitesOf(run).some((site) => site.line === line);

export function showWarpAt(explained: Explained, line: number): void {
  // The access is settled now, so that it stays on show once it has been mended.
  const { choice } = chooseWarp(explained.run, { line }) ?? {};
  if (choice?.line === line) chooseInKernel(explained, { line, site: choice.site });
}

/** The Warp view, if it is on show, goes along with the editor's cursor. */
export function followCursor(explained: Explained, line: number): void {
  const { tab, inKernel } = workspaceOf();
  const isThere = inKernel?.run === explained.run && inKernel.choice.line === line;
  if (tab === 'warp' && !isThere) showWarpAt(explained, line);
}

export function showFinding(explained: Explained, finding: Finding): void {
  const { run } = explained;
  const [line] = finding.lines ?? [];
  changeWorkspace({ focus: { variant: run.variant, at: run.at } });
  if (hasThreads(finding))
    chooseInKernel(explained, { line, finding: run.findings.indexOf(finding) });
  else if (line) showWarpAt(explained, line);
  if (line) pointAtLine(run, line);
}
