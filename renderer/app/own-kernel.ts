/** The user's own kernel: starting one, changing it, and taking one over from a file. */
import { unique } from '#common/collections';
import { templateOf } from '#common/kernels/order';
import { CUSTOM, isConstant } from '#common/kernels/source';
import { desktop, lab } from '../bridge';
import { toast } from '../stores/app';
import { changeRequest, currentRequest, editKernel, useControls } from '../stores/controls';
import { useFollowing } from '../stores/following';
import { changeWorkspace } from '../stores/results';
import { run } from './running';

export const showOwnKernel = (): void =>
  changeWorkspace({ tab: 'code', focus: { variant: CUSTOM } });

const template = async (experiment: string): Promise<string> =>
  templateOf(await lab.sources(), experiment);

export async function startOwnKernel(): Promise<void> {
  const { experiment, variants, kernel } = currentRequest();
  if (!kernel)
    editKernel(
      useControls.getState().drafts[experiment] ?? (await template(experiment)),
      experiment,
    );
  changeRequest({ variants: variants && unique([...variants, CUSTOM]) });
  showOwnKernel();
}

/** The text stays among the drafts. */
export function stopOwnKernel(variants: string[] | undefined): void {
  const sweep = currentRequest().sweep?.filter(({ name }) => !isConstant(name));
  useFollowing.getState().file?.stop.abort();
  changeRequest({ kernel: undefined, variants, sweep: sweep?.length ? sweep : undefined });
}

function replaceDraft(source: string, experiment: string): void {
  const before = useControls.getState().drafts[experiment];
  editKernel(source, experiment);
  if (before === undefined || before === source) return;
  toast('Your earlier kernel has been replaced.', {
    problem: true,
    action: { label: 'Undo', act: () => Promise.resolve(editKernel(before, experiment)) },
  });
}

export async function backToTemplate(): Promise<void> {
  const { experiment } = currentRequest();
  replaceDraft(await template(experiment), experiment);
}

export function trustAndRun(): void {
  const { experiment, kernel } = currentRequest();
  if (kernel) replaceDraft(kernel.source, experiment);
  run();
}

/** Runs the file now, and again whenever it is saved. */
export async function followFile(): Promise<void> {
  const { experiment } = currentRequest();
  const stop = new AbortController();
  useFollowing.getState().file?.stop.abort();
  const emit = ({ name, source }: { name: string; source: string }) => {
    const isFirst = useFollowing.getState().file?.stop !== stop;
    (isFirst ? replaceDraft : editKernel)(source, experiment);
    useFollowing.setState({ file: { experiment, name, stop } });
    if (currentRequest().experiment === experiment) run();
  };
  try {
    await desktop?.followFile(undefined, { signal: stop.signal, emit });
  } finally {
    if (useFollowing.getState().file?.stop === stop) useFollowing.setState({ file: undefined });
  }
}
