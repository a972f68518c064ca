/** What the controls say. Each experiment keeps its own. */
import { create } from 'zustand';
import { experimentNames } from '#common/experiments';
import type { Preset } from '#common/files/preset';
import type { Machine } from '#common/machine';
import type { Params } from '#common/params/param';
import type { Plan } from '#common/planning/plan';
import type { Job } from '#common/protocol/engine';
import { DEFAULT_OPTIONS, defaultRequest, type Request, type RunOptions } from '#common/request';

/** A kernel is compiled only when the typing has paused for this long. */
export const TYPING_PAUSE_MS = 350;

interface ControlsState {
  experiment: string;
  requests: Record<string, Request>;
  options: RunOptions;
  /** The user's own source for each experiment. It outlasts whatever replaces the request. */
  drafts: Record<string, string>;
  /** The preset whose description is on show. */
  preset?: Preset;
  /** What planning says of the controls, or of one point of their sweep. */
  preview?: { machine: Machine; plans: Plan[] };
  /** What is wrong with the fields whose text cannot be read, by their labels. */
  unreadable: Record<string, string>;
}

export const useControls = create<ControlsState>(() => ({
  experiment: experimentNames[0] ?? '',
  requests: Object.fromEntries(experimentNames.map((name) => [name, defaultRequest(name)])),
  options: DEFAULT_OPTIONS,
  drafts: {},
  unreadable: {},
}));

const requestOf = ({ requests, experiment }: ControlsState): Request =>
  requests[experiment] as Request;

export const currentRequest = (): Request => requestOf(useControls.getState());
export const useRequest = (): Request => useControls(requestOf);

/** A kernel is trusted when it is the user's own text: typed here, or read and then taken over. */
export function isTrusted(state: ControlsState): boolean {
  const { kernel, experiment } = requestOf(state);
  return kernel !== undefined && kernel.source === state.drafts[experiment];
}

export function currentJob(): Job {
  const state = useControls.getState();
  return {
    request: requestOf(state),
    options: { ...state.options, trustKernel: isTrusted(state) },
  };
}

export function setRequest(request: Request): void {
  useControls.setState(({ requests, experiment, preview }) => ({
    experiment: request.experiment,
    requests: { ...requests, [request.experiment]: request },
    preview: experiment === request.experiment ? preview : undefined,
  }));
}

export const changeRequest = (changes: Partial<Request>): void =>
  setRequest({ ...currentRequest(), ...changes });

export const changeParams = (changes: Params): void =>
  changeRequest({ params: { ...currentRequest().params, ...changes } });

export function editKernel(source: string, experiment: string): void {
  useControls.setState(({ drafts, requests }) => {
    const request = requests[experiment] as Request;
    const kernel = { source, sharedBytes: request.kernel?.sharedBytes ?? 0 };
    return {
      drafts: { ...drafts, [experiment]: source },
      requests: { ...requests, [experiment]: { ...request, kernel } },
    };
  });
}

export const changeOptions = (changes: Partial<RunOptions>): void =>
  useControls.setState(({ options }) => ({ options: { ...options, ...changes } }));

export function markUnreadable(label: string, problem: string | undefined): void {
  const { [label]: before, ...others } = useControls.getState().unreadable;
  if (before !== problem)
    useControls.setState({ unreadable: problem ? { ...others, [label]: problem } : others });
}
