/** Keeps the controls and the user's kernels in the library, which other tabs may share. */
import { unique } from '#common/base/collections';
import { messageOf } from '#common/base/errors';
import { salvage } from '#common/files/settings/salvage';
import type { Settings } from '#common/files/settings/settings';
import {
  applyEdit,
  changesNothing,
  editBetween,
  hasKernelText,
  joinEarlierKernels,
  kernelsAdded,
  withDraft,
  type Remembered,
  type SettingsEdit,
} from '#common/files/settings/settings-edit';
import { serialQueue } from '#common/base/queue';
import { readRequest } from '#common/model/request';
import { lab } from '../../bridge';
import { complain, toast, useApp } from '../../stores/app';
import { useControls } from '../../stores/controls';
import { backUp, takeBackups } from './kernel-backup';
import { problemKey, type ProblemKey } from '#common/model/problems/problem-key';

const SAVE_AFTER_MS = 300;
const RETRY_AFTER_MS = 3000;

/** This page's state, as far as the library is known to have it. */
let saved: Remembered = useControls.getState();
let timer: number | undefined;
const inTurn = serialQueue();
const reported = new Set<string>();

export const unsavedEdit = (): SettingsEdit => editBetween(saved, useControls.getState());

function reportOnce(problem: string): void {
  if (!reported.has(problem)) complain(problem);
  reported.add(problem);
}

function rememberedFrom(settings: Settings): Remembered {
  const { experiment, options, drafts = {}, earlierKernels = [] } = settings;
  const initial = useControls.getInitialState();
  const requests = { ...initial.requests };
  const problems: Remembered['problems'] = {};
  for (const stored of settings.requests ?? []) {
    const { value, leftOut } = salvage(stored, readRequest);
    // Without its problem, a request could pass for one of ours with the same name.
    if (!value || Boolean(value.problem) !== Boolean(stored.problem)) continue;
    const key = problemKey(value);
    requests[key] = value;
    if (value.problem) problems[key] = settings.problems?.[key] ?? {};
    if (leftOut.length > 0)
      reportOnce(
        `Part of the saved controls of ${value.experiment} could not be used, and is back at its default: ${unique(leftOut).join(', ')}.`,
      );
  }
  return {
    experiment:
      experiment && Object.hasOwn(requests, experiment)
        ? (experiment as ProblemKey)
        : initial.experiment,
    requests,
    problems,
    programs: settings.programs ?? {},
    options: options ?? initial.options,
    drafts,
    earlierKernels,
    passedLessons: settings.passedLessons ?? {},
  };
}

/** Says so if `edit` has taken the place of text that was typed elsewhere. */
function reportClash(edit: SettingsEdit, known: Settings, { earlierKernels = [] }: Settings): void {
  const added = kernelsAdded(
    [...(known.earlierKernels ?? []), ...edit.earlierKernels],
    earlierKernels,
  );
  if (added.some((each) => edit.drafts.some(({ experiment }) => experiment === each.experiment)))
    toast('This kernel was also edited in another tab. That text is under "Earlier kernels".', {
      problem: true,
    });
}

/** Takes what other tabs have typed, except where the user has typed here since `saved`. */
function adopt({ drafts = {}, earlierKernels = [] }: Settings): void {
  for (const [experiment, text] of Object.entries(drafts)) {
    const now = useControls.getState();
    const known = saved.drafts[experiment];
    if (text === known || now.drafts[experiment] !== known) continue;
    saved = { ...saved, ...withDraft(saved, experiment, text) };
    useControls.setState(withDraft(now, experiment, text));
  }
  if (kernelsAdded(saved.earlierKernels, earlierKernels).length === 0) return;
  const joined = joinEarlierKernels(unsavedEdit().earlierKernels, earlierKernels);
  saved = { ...saved, earlierKernels };
  useControls.setState({ earlierKernels: joined });
}

/** A lesson that was passed in any tab has been passed. */
function adoptProgress({ passedLessons: stored }: Settings): void {
  const known = saved.passedLessons;
  if (Object.keys(stored ?? {}).every((key) => Object.hasOwn(known, key))) return;
  saved = { ...saved, passedLessons: { ...known, ...stored } };
  useControls.setState(({ passedLessons }) => ({ passedLessons: { ...passedLessons, ...stored } }));
}

function saveAfter(ms: number): void {
  timer ??= window.setTimeout(saveControls, ms);
}

/** Saves what has changed here, and fetches what has changed elsewhere. */
export function syncControls(): void {
  clearTimeout(timer);
  timer = undefined;
  void inTurn(async () => {
    const sent = useControls.getState();
    const edit = editBetween(saved, sent);
    try {
      const { settings, problems } = await lab.syncSettings(changesNothing(edit) ? {} : { edit });
      saved = sent;
      problems.forEach(reportOnce);
      reportClash(edit, { earlierKernels: sent.earlierKernels }, settings);
      adopt(settings);
      adoptProgress(settings);
      useApp.setState({ unsavedKernel: undefined });
    } catch (error) {
      // Controls alone are not worth an alarm: the first run that is not kept raises one.
      const atRisk = hasKernelText(unsavedEdit());
      useApp.setState({ unsavedKernel: atRisk ? messageOf(error) : undefined });
      if (atRisk) saveAfter(RETRY_AFTER_MS);
    }
    backUp(unsavedEdit());
  });
}

/** Does not wait for the typing to pause. */
export function saveControls(): void {
  if (timer !== undefined) syncControls();
}

export async function restoreControls(): Promise<Settings> {
  const { settings, problems } = await lab.syncSettings({});
  problems.forEach(reportOnce);
  useApp.setState({ themeChoice: settings.theme ?? 'system' });
  saved = rememberedFrom(settings);
  useControls.subscribe((now, before) => {
    if (now.drafts !== before.drafts || now.programs !== before.programs) backUp(unsavedEdit());
    const parts = [
      'requests',
      'options',
      'problems',
      'programs',
      'drafts',
      'passedLessons',
    ] as const;
    if (parts.some((part) => now[part] !== before[part])) saveAfter(SAVE_AFTER_MS);
  });
  const recovered = takeBackups().reduce((before, edit) => {
    const after = applyEdit(before, edit);
    reportClash(edit, before, after);
    return after;
  }, settings);
  useControls.setState(rememberedFrom(recovered));
  return settings;
}
