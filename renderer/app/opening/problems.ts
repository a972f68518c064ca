/** Problems that did not come with Warpscope: opening, trusting, reloading and removing them. */
import { sameJson } from '#common/base/collections';
import { InputError } from '#common/base/errors';
import type { Origin } from '#common/files/origin';
import { withChanges } from '#common/files/settings/record-changes';
import { salvage } from '#common/files/settings/salvage';
import type { ListedProblem } from '#common/files/settings/settings';
import { joinEarlierKernels } from '#common/files/settings/settings-edit';
import { problemOf } from '#common/model/problems/catalogue';
import { STARTER_FILE, type ProblemData } from '#common/model/problems/definition';
import type { Lesson } from '#common/model/problems/lesson';
import { lessonKey, problemKey, type ProblemKey } from '#common/model/problems/problem-key';
import { defaultRequest, readRequest } from '#common/model/request';
import type { Request } from '#common/model/request-schema';
import { desktop } from '../../bridge';
import { toast, useApp } from '../../stores/app';
import { editKernel, replaceKernel, setRequest, useControls } from '../../stores/controls';
import { useFollowing } from '../../stores/following';
import { forgetAttempt } from '../../stores/lessons';
import { changeWorkspace, useResults, workspaceOf } from '../../stores/results';
import { interruptRun } from '../running/interrupting';
import { abandon } from '../running/running';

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
  useApp.setState({ page: 'lab' });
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

/** Answers and progress follow their problem. An answer that was only the start becomes the new start. */
function moveLessonWork(old: ProblemKey, key: ProblemKey, before: Lesson[], now: Lesson[]): void {
  for (const lesson of before) {
    const [from, to] = [lessonKey(old, lesson.name), lessonKey(key, lesson.name)];
    const { drafts, passedLessons } = useControls.getState();
    const [draft, passedAt] = [drafts[from], passedLessons[from]];
    const changed = now.find(({ name }) => name === lesson.name);
    if (!sameJson(changed, lesson)) forgetAttempt(to);
    if (draft !== undefined)
      replaceKernel(draft === lesson.start ? (changed?.start ?? draft) : draft, to);
    if (passedAt) useControls.setState({ passedLessons: { ...passedLessons, [to]: passedAt } });
    if (from !== to) moveEarlierKernels(from, to);
  }
}

function moveEarlierKernels(from: ProblemKey, to: ProblemKey): void {
  const { earlierKernels } = useControls.getState();
  const moved = earlierKernels
    .filter(({ experiment }) => experiment === from)
    .map((each) => ({ ...each, experiment: to }));
  useControls.setState({ earlierKernels: joinEarlierKernels(moved, earlierKernels) });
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

/** Reloads a problem if its code or its cases have changed in its folder, and stays on the page. */
export async function followFolder(key: ProblemKey): Promise<ProblemKey> {
  const { origin } = useControls.getState().problems[key] ?? {};
  if (!desktop || !origin) return key;
  const opened = await desktop.reopen(origin.id);
  if (opened.type !== 'problem') throw new InputError(`${origin.path} is no longer a problem.`);
  const { problem } = opened;
  const isSame = problemKey(defaultRequest(problem.name, problem)) === key;
  if (isSame && sameJson(problem.cases, wholeProblem(key)?.cases)) return key;
  const { page } = useApp.getState();
  const reloaded = reloadProblem(key, problem, opened.origin);
  useApp.setState({ page });
  return reloaded;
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
