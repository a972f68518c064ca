/** The user's own kernel: starting one, changing it, and taking one over from a file. */
import { unique } from '#common/base/collections';
import { CUSTOM, isConstant } from '#common/model/source/own-kernel';
import { desktop } from '../bridge';
import { toast } from '../stores/app';
import {
  changeRequest,
  currentKey,
  currentRequest,
  editKernel,
  replaceKernel,
  useControls,
} from '../stores/controls';
import { useFollowing } from '../stores/following';
import { changeWorkspace, workspaceOf } from '../stores/results';
import { changeListing } from './problems';
import { run } from './running';
import { problemOf } from '#common/model/problems/catalogue';
import { STARTER_FILE } from '#common/model/variants';
import { type ProblemKey } from '#common/model/problems/problem-key';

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
  toast('Your kernel has been replaced. Its text is under "Earlier kernels", above the editor.', {
    action: { label: 'Undo', act: () => Promise.resolve(replaceDraft(before, experiment)) },
  });
}

export function backToTemplate(): void {
  replaceDraft(template(), currentKey());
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
