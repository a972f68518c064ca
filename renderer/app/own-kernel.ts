/** The user's own kernel: starting one, changing it, and taking one over from a file. */
import { unique } from '#common/base/collections';
import { CUSTOM, isConstant, LONGEST_SOURCE } from '#common/model/source/own-kernel';
import { desktop } from '../bridge';
import { toast, useApp } from '../stores/app';
import {
  changeRequest,
  currentKey,
  currentRequest,
  editKernel,
  replaceKernel,
  setRequest,
  useControls,
} from '../stores/controls';
import { useFollowing } from '../stores/following';
import { changeWorkspace, workspaceOf } from '../stores/results';
import { changeListing } from './opening/problems';
import { run } from './running/running';
import { problemOf } from '#common/model/problems/catalogue';
import { STARTER_FILE } from '#common/model/problems/definition';
import { type ProblemKey } from '#common/model/problems/problem-key';
import { hasMain } from '#common/files/listed-program';
import type { Program } from '#common/model/program';
import { functionIn } from '#common/model/source/syntax';

/** The editor stands beside the views, which then show what the kernel makes. */
export function showOwnKernel(): void {
  const { tab } = workspaceOf();
  changeWorkspace({ tab: tab === 'code' ? undefined : tab, focus: { variant: CUSTOM } });
}

const template = (): string => problemOf(currentRequest()).files[STARTER_FILE] ?? '';

export function startOwnKernel(): void {
  const [experiment, { variants, kernel }] = [currentKey(), currentRequest()];
  if (!kernel) editKernel(useControls.getState().drafts[experiment] ?? template(), experiment);
  changeRequest({ variants: variants && unique([...variants, CUSTOM]) });
  showOwnKernel();
}

/** The text stays among the drafts. */
export function stopOwnKernel(variants: string[] | undefined): void {
  const sweep = currentRequest().sweep?.filter(({ name }) => !isConstant(name));
  useFollowing.getState().file?.stop.abort();
  changeRequest({ kernel: undefined, variants, sweep: sweep?.length ? sweep : undefined });
}

/** Undoing is a replacement too, so it keeps whatever has been typed since. */
export function replaceDraft(source: string, experiment: ProblemKey): void {
  const before = replaceKernel(source, experiment);
  if (before === undefined) return;
  toast('Your kernel has been replaced. Its text is under "Earlier kernels".', {
    action: { label: 'Undo', act: () => Promise.resolve(replaceDraft(before, experiment)) },
  });
}

/** What the user had written stays among the earlier kernels. */
export function editCopyOf(source: string): void {
  replaceDraft(source, currentKey());
  startOwnKernel();
}

export function backToTemplate(): void {
  replaceDraft(template(), currentKey());
}

/** A file with no `main`, but with the kernel of a listed problem, is a solution to that problem. */
export function openAsKernel({ files: [file, ...others] }: Program): boolean {
  if (!file || others.length > 0 || hasMain(file) || file.text.length > LONGEST_SOURCE)
    return false;
  const request = [currentRequest(), ...Object.values(useControls.getState().requests)].find(
    (each) => {
      const { kernel } = problemOf(each);
      return kernel && functionIn(file.text, kernel.name);
    },
  );
  if (!request) return false;
  const variants = request.variants && unique([...request.variants, CUSTOM]);
  const sweep = request.sweep?.filter(({ name }) => !isConstant(name));
  setRequest({
    ...request,
    variants,
    sweep: sweep?.length ? sweep : undefined,
    kernel: { source: file.text, sharedBytes: request.kernel?.sharedBytes ?? 0 },
  });
  useApp.setState({ page: 'lab' });
  showOwnKernel();
  return true;
}

export function trustAndRun(): void {
  const { kernel, problem } = currentRequest();
  if (kernel) replaceDraft(kernel.source, currentKey());
  if (problem) changeListing(currentKey(), { trusted: true });
  run();
}

/** Runs the file now, and again whenever it is saved. */
export async function followFile(): Promise<void> {
  const experiment = currentKey();
  const stop = new AbortController();
  useFollowing.getState().file?.stop.abort();
  let last: string | undefined;
  const emit = ({ name, source }: { name: string; source: string }) => {
    const isFromFile = last !== undefined && useControls.getState().drafts[experiment] === last;
    (isFromFile ? editKernel : replaceDraft)(source, experiment);
    last = source;
    useFollowing.setState({ file: { experiment, name, stop } });
    if (currentKey() === experiment) run();
  };
  try {
    await desktop?.followFile(undefined, { signal: stop.signal, emit });
  } finally {
    if (useFollowing.getState().file?.stop === stop) useFollowing.setState({ file: undefined });
  }
}
