/** Problems that did not come with Warpscope: opening, trusting, reloading and removing them. */
import { sameJson } from '#common/base/collections';
import { InputError } from '#common/base/errors';
import type { Origin } from '#common/files/origin';
import { withChanges } from '#common/files/settings/record-changes';
import { salvage } from '#common/files/settings/salvage';
import type { ListedProblem } from '#common/files/settings/settings';
import { problemOf } from '#common/model/problems/catalogue';
import { STARTER_FILE, type ProblemData } from '#common/model/problems/definition';
import { problemKey, type ProblemKey } from '#common/model/problems/problem-key';
import { defaultRequest, readRequest } from '#common/model/request';
import type { Request } from '#common/model/request-schema';
import type { Opened } from '#common/protocol/desktop';
import { desktop } from '../../bridge';
import { toast, useApp } from '../../stores/app';
import { editKernel, replaceKernel, setRequest, useControls } from '../../stores/controls';
import { useFollowing } from '../../stores/following';
import { changeWorkspace, useResults, workspaceOf } from '../../stores/results';
import { interruptRun } from '../running/interrupting';
import { abandon } from '../running/running';
import { moveEarlierKernels, moveLessonWork } from './moving-work';

type OpenedProblem = Extract<Opened, { type: 'problem' }>;

export const changeListing = (key: ProblemKey, changes: ListedProblem): void =>
  useControls.setState(({ problems }) => ({
    problems: { ...problems, [key]: { ...problems[key], ...changes } },
  }));

/** With its hidden cases, if it was opened here with them. */
export function wholeProblem(key: ProblemKey): ProblemData | undefined {
  const { requests, problems } = useControls.getState();
  const problem = requests[key]?.problem;
  return problem && { ...problem, cases: problems[key]?.allCases ?? problem.cases };
}

/** Keeps whichever of the earlier controls still suit it, and answers with its key. */
function putOnList(problem: ProblemData, origin?: Origin, earlier?: Request): ProblemKey {
  const fresh = defaultRequest(problem.name, problem);
  const key = problemKey(fresh);
  const { requests, drafts } = useControls.getState();
  const kept = requests[key] ?? earlier;
  const read = (json: unknown) =>
    readRequest({ ...(json as object), experiment: fresh.experiment, problem: fresh.problem });
  const controls = kept && { params: kept.params, sweep: kept.sweep, kernel: kept.kernel };
  setRequest((controls && salvage(controls, read).value) ?? fresh);
  const allCases = problem.cases?.some(({ hidden }) => hidden) ? problem.cases : undefined;
  changeListing(key, {
    allCases,
    packed: undefined,
    lessons: problem.lessons,
    ...(origin && { origin }),
  });
  const start = drafts[key] ?? problem.files?.[STARTER_FILE];
  if (!kept && start !== undefined) editKernel(start, key);
  return key;
}

function takeOffList(key: ProblemKey): void {
  if (useResults.getState().activity?.experiment === key) abandon();
  const { file } = useFollowing.getState();
  if (file?.experiment === key) file.stop.abort();
  useControls.setState(({ experiment, requests, problems }) => ({
    ...(experiment === key && {
      experiment: useControls.getInitialState().experiment,
      preview: undefined,
    }),
    requests: withChanges(requests, [{ key }]),
    problems: withChanges(problems, [{ key }]),
  }));
}

/** A change to its code or its arrays makes it another problem, to which the user's work moves. */
function succeed(old: ProblemKey, problem: ProblemData, origin?: Origin): ProblemKey {
  const { requests, drafts, problems } = useControls.getState();
  const [before, draft] = [requests[old], drafts[old]];
  const key = putOnList(problem, origin, before);
  moveLessonWork(old, key, problems[old]?.lessons ?? [], problem.lessons ?? []);
  if (key === old) return key;
  moveEarlierKernels(old, key);
  const isUntouched = draft === before?.problem?.files?.[STARTER_FILE];
  const text = isUntouched ? (drafts[key] ?? problem.files?.[STARTER_FILE] ?? draft) : draft;
  if (text !== undefined) replaceKernel(text, key);
  changeWorkspace({ tab: workspaceOf(old).tab }, key);
  takeOffList(old);
  return key;
}

/** Shows its statement beside its starter. None of its code runs until it is trusted. */
export function openProblem(problem: ProblemData, origin?: Origin): ProblemKey {
  const [known] = Object.entries(useControls.getState().problems).filter(
    ([, listed]) => origin && listed.origin?.id === origin.id,
  );
  const key = known ? succeed(known[0] as ProblemKey, problem, origin) : putOnList(problem, origin);
  changeWorkspace({ tab: 'task' }, key);
  useApp.setState({ page: 'lab' });
  return key;
}

export const openPackedProblem = (problem: ProblemData): void =>
  changeListing(openProblem(problem), { packed: true });

/** The user has asked for this very folder again, so their trust in it carries over. */
export function reloadProblem(old: ProblemKey, problem: ProblemData, origin?: Origin): ProblemKey {
  const { problems, requests } = useControls.getState();
  const name = requests[old]?.experiment;
  if (!origin && problem.name !== name)
    throw new InputError(
      `That folder holds ${problem.name}, not ${name}. Use Open Folder to add it.`,
    );
  const key = succeed(old, problem, origin);
  if (problems[old]?.trusted) changeListing(key, { trusted: true });
  toast(`Reloaded "${problem.title ?? problem.name}".`);
  return key;
}

/** Undefined if it did not come from a folder, or in a browser, which cannot read one twice. */
export async function readFolderOf(key: ProblemKey): Promise<OpenedProblem | undefined> {
  const { origin } = useControls.getState().problems[key] ?? {};
  if (!desktop || !origin) return undefined;
  const opened = await desktop.reopen(origin.id);
  if (opened.type !== 'problem') throw new InputError(`${origin.path} is no longer a problem.`);
  return opened;
}

/** Reloads a problem if its code or its cases have changed in its folder. */
export async function followFolder(key: ProblemKey): Promise<ProblemKey> {
  const opened = await readFolderOf(key);
  if (!opened) return key;
  const { problem, origin } = opened;
  const isSame = problemKey(defaultRequest(problem.name, problem)) === key;
  if (isSame && sameJson(problem.cases, wholeProblem(key)?.cases)) return key;
  return reloadProblem(key, problem, origin);
}

export function removeProblem(key: ProblemKey): void {
  const { requests, problems, drafts } = useControls.getState();
  const [request, listed] = [requests[key], problems[key]];
  if (!request || !listed) return;
  const undo = () => {
    setRequest(request);
    return Promise.resolve(changeListing(key, listed));
  };
  const remove = () => {
    takeOffList(key);
    const kept = drafts[key] === undefined ? '' : ' Your kernel comes back if you open it again.';
    toast(`Removed "${problemOf(request).title}" from the list.${kept}`, {
      action: { label: 'Undo', act: undo },
    });
  };
  if (useResults.getState().activity?.experiment === key) interruptRun('to remove it', remove);
  else remove();
}
