/** What the controls say. Each problem keeps its own, under its `ProblemKey`. */
import { create } from 'zustand';
import { InputError } from '#common/base/errors';
import { builtInNames, problemOf } from '#common/model/problems/catalogue';
import type { Preset } from '#common/files/preset';
import {
  joinEarlierKernels,
  runsDraft,
  type Remembered,
} from '#common/files/settings/settings-edit';
import type { Machine } from '#common/model/machine';
import type { Params } from '#common/base/params/param';
import type { Plan } from '#common/planning/plan';
import {
  type Job,
  DEFAULT_OPTIONS,
  type Request,
  type RunOptions,
} from '#common/model/request-schema';
import { defaultRequest } from '#common/model/request';
import type { Problem } from '#common/model/problems/problem';
import { problemKey, type ProblemKey } from '#common/model/problems/problem-key';

/** A kernel is compiled only when the typing has paused for this long. */
export const TYPING_PAUSE_MS = 150;

export interface Unreadable {
  text: string;
  problem: string;
  /** The value that the field had, and that the request still has. */
  over: unknown;
}

interface ControlsState extends Remembered {
  /** The preset whose description is on show. */
  preset?: Preset;
  /** What planning says of the controls, or of one point of their sweep. */
  preview?: { machine: Machine; plans: Plan[] };
  /** The fields whose text cannot be read, by experiment and then by label. */
  unreadable: Record<string, Record<string, Unreadable>>;
}

export const useControls = create<ControlsState>(() => ({
  experiment: problemKey({ experiment: builtInNames[0] ?? '' }),
  requests: Object.fromEntries(builtInNames.map((name) => [name, defaultRequest(name)])),
  problems: {},
  programs: {},
  options: DEFAULT_OPTIONS,
  drafts: {},
  earlierKernels: [],
  passedLessons: {},
  unreadable: {},
}));

const requestOf = ({ requests, experiment }: ControlsState): Request =>
  requests[experiment] as Request;

export const currentRequest = (): Request => requestOf(useControls.getState());
export const currentKey = (): ProblemKey => useControls.getState().experiment;
export const useKey = (): ProblemKey => useControls((state) => state.experiment);
export const useRequest = (): Request => useControls(requestOf);
export const useProblem = (): Problem => useControls((state) => problemOf(requestOf(state)));
export const useHasKernel = (): boolean =>
  useControls((state) => requestOf(state).kernel !== undefined);

/** A kernel is the user's own when they typed it here, or have read it and taken it over. */
export const hasForeignKernel = (state: ControlsState): boolean =>
  requestOf(state).kernel !== undefined && !runsDraft(requestOf(state), state.drafts);

export const hasUntrustedProblem = (state: ControlsState): boolean =>
  requestOf(state).problem !== undefined && !state.problems[state.experiment]?.trusted;

/** Whether all the code in the request may be compiled and run. */
export const isTrusted = (state: ControlsState): boolean =>
  !hasForeignKernel(state) && !hasUntrustedProblem(state);

export function currentJob(): Job {
  const state = useControls.getState();
  return {
    request: requestOf(state),
    options: { ...state.options, trustKernel: isTrusted(state) },
  };
}

export function setRequest(request: Request): void {
  const key = problemKey(request);
  useControls.setState(({ requests, problems, experiment, preview }) => ({
    experiment: key,
    requests: { ...requests, [key]: request },
    problems: request.problem && !problems[key] ? { ...problems, [key]: {} } : problems,
    preview: experiment === key ? preview : undefined,
  }));
}

/** For a request that sets every field, so that what was half typed no longer applies. */
export function replaceRequest(request: Request, preset?: Preset): void {
  const key = problemKey(request);
  const { unreadable, requests } = useControls.getState();
  useControls.setState({ preset, unreadable: { ...unreadable, [key]: {} } });
  // An old snapshot must not take back what the problem's statement and cases have since become.
  const listed = requests[key]?.problem;
  setRequest(listed ? { ...request, problem: listed } : request);
}

export const changeRequest = (changes: Partial<Request>): void =>
  setRequest({ ...currentRequest(), ...changes });

export const changeParams = (changes: Params): void =>
  changeRequest({ params: { ...currentRequest().params, ...changes } });

export function editKernel(source: string, experiment: ProblemKey): void {
  useControls.setState(({ drafts, requests }) => {
    const request = requests[experiment];
    // The draft may be of a program's file, or of a problem that has since been removed.
    if (!request) return { drafts: { ...drafts, [experiment]: source } };
    const kernel = { source, sharedBytes: request.kernel?.sharedBytes ?? 0 };
    return {
      drafts: { ...drafts, [experiment]: source },
      requests: { ...requests, [experiment]: { ...request, kernel } },
    };
  });
}

/** For a text that was not typed over the draft. Answers with the draft, now an earlier kernel. */
export function replaceKernel(source: string, experiment: ProblemKey): string | undefined {
  const { drafts, earlierKernels } = useControls.getState();
  const before = drafts[experiment] === source ? undefined : drafts[experiment];
  if (before !== undefined) {
    const replaced = { experiment, source: before, replacedAt: new Date().toISOString() };
    useControls.setState({ earlierKernels: joinEarlierKernels([replaced], earlierKernels) });
  }
  editKernel(source, experiment);
  return before;
}

export const changeOptions = (changes: Partial<RunOptions>): void =>
  useControls.setState(({ options }) => ({ options: { ...options, ...changes } }));

export const useUnreadable = (label: string): Unreadable | undefined =>
  useControls(({ unreadable, experiment }) => unreadable[experiment]?.[label]);

export function markUnreadable(experiment: ProblemKey, label: string, field?: Unreadable): void {
  const { unreadable } = useControls.getState();
  const { [label]: before, ...others } = unreadable[experiment] ?? {};
  if (before === field) return;
  const fields = field ? { ...others, [label]: field } : others;
  useControls.setState({ unreadable: { ...unreadable, [experiment]: fields } });
}

/** Comes before whatever uses the controls, which would otherwise get a field's old value. */
export function requireReadable(): void {
  const { unreadable, experiment } = useControls.getState();
  const [[label, field] = []] = Object.entries(unreadable[experiment] ?? {});
  if (field) throw new InputError(`${label}: ${field.problem}`);
}
