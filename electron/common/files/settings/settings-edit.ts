/**
 * Several pages may share one settings file. Each sends only what it has changed, and says which
 * text it typed over, so that none can wipe out what another has typed.
 */
import { z } from 'zod';
import { groupBy, sameJson } from '../../base/collections';
import { ownKernelSchema } from '../../model/source/own-kernel';
import {
  requestSchema,
  runOptionsSchema,
  type Request,
  type RunOptions,
} from '../../model/request-schema';
import { problemKey, type ProblemKey } from '../../model/problems/problem-key';
import { changesBetween, recordChangesSchema, withChanges } from './record-changes';
import {
  earlierKernelSchema,
  listedProblemSchema,
  MOST_REQUESTS,
  type EarlierKernel,
  type ListedProblem,
  type Settings,
} from './settings';
import { draftKey, listedProgramSchema, type ListedProgram } from '../listed-program';

/** For each experiment. */
export const MOST_EARLIER_KERNELS = 30;

const source = ownKernelSchema.shape.source;

export const settingsEditSchema = z.object({
  experiment: z.string().optional(),
  options: runOptionsSchema.optional(),
  /** `runsDraft`: its kernel is the draft, whatever that has become. */
  requests: z
    .array(z.object({ request: requestSchema, runsDraft: z.boolean() }))
    .max(MOST_REQUESTS),
  /** A problem that is removed takes its request along, but not its draft. */
  problems: recordChangesSchema(listedProblemSchema),
  /** A program that is removed takes its drafts along. */
  programs: recordChangesSchema(listedProgramSchema),
  drafts: z
    .array(z.object({ experiment: z.string(), source, before: source.optional() }))
    .max(MOST_REQUESTS),
  earlierKernels: z.array(earlierKernelSchema),
  passedLessons: recordChangesSchema(z.iso.datetime({ offset: true })),
});
export type SettingsEdit = z.infer<typeof settingsEditSchema>;

export const changesNothing = (edit: SettingsEdit): boolean =>
  !edit.experiment &&
  !edit.options &&
  edit.requests.length === 0 &&
  !edit.problems?.length &&
  !edit.passedLessons?.length &&
  !hasKernelText(edit);

export const hasKernelText = ({ drafts, earlierKernels, programs = [] }: SettingsEdit): boolean =>
  drafts.length + earlierKernels.length + programs.length > 0;

/** The part of a page's state that outlasts it. */
export interface Remembered {
  /** The problem on show. All that follows is kept under such keys. */
  experiment: ProblemKey;
  requests: Record<string, Request>;
  /** Those that are not Warpscope's own. */
  problems: Record<string, ListedProblem>;
  /** By ids that are drawn at random. */
  programs: Record<string, ListedProgram>;
  options: RunOptions;
  /** The user's own source for each experiment. It outlasts whatever replaces the request. */
  drafts: Record<string, string>;
  earlierKernels: EarlierKernel[];
  passedLessons: Record<string, string>;
}

/** Whether the request's kernel is the user's own text. */
export const runsDraft = (request: Request, drafts: Remembered['drafts']): boolean =>
  request.kernel !== undefined && request.kernel.source === drafts[problemKey(request)];

const withSource = (request: Request, text: string | undefined): Request =>
  text === undefined ? request : { ...request, kernel: { ...request.kernel, source: text } };

/** Changes a draft, and with it the request that runs it. */
export function withDraft(
  { drafts, requests }: Remembered,
  experiment: string,
  text: string,
): Pick<Remembered, 'drafts' | 'requests'> {
  const request = requests[experiment];
  return {
    drafts: { ...drafts, [experiment]: text },
    requests:
      request && runsDraft(request, drafts)
        ? { ...requests, [experiment]: withSource(request, text) }
        : requests,
  };
}

/** Each text once, newest first. */
export function joinEarlierKernels(...lists: EarlierKernel[][]): EarlierKernel[] {
  const all = lists
    .flat()
    .filter((each) => each.source.trim() !== '')
    .sort((a, b) => Date.parse(b.replacedAt) - Date.parse(a.replacedAt));
  return [...groupBy(all, ({ experiment }) => experiment).values()].flatMap((group) =>
    group
      .filter((each, index) => group.findIndex((other) => other.source === each.source) === index)
      .slice(0, MOST_EARLIER_KERNELS),
  );
}

export const kernelsAdded = (before: EarlierKernel[], now: EarlierKernel[]): EarlierKernel[] =>
  now.filter(
    ({ experiment, source: text, replacedAt }) =>
      !before.some(
        (each) =>
          each.replacedAt === replacedAt && each.experiment === experiment && each.source === text,
      ),
  );

export function editBetween(before: Remembered, now: Remembered): SettingsEdit {
  const drafts = Object.entries(now.drafts)
    .map(([experiment, text]) => ({ experiment, source: text, before: before.drafts[experiment] }))
    .filter((draft) => draft.source !== draft.before);
  return {
    ...(now.experiment !== before.experiment && { experiment: now.experiment }),
    ...(!sameJson(now.options, before.options) && { options: now.options }),
    requests: Object.values(now.requests)
      .filter((request) => !sameJson(request, before.requests[problemKey(request)]))
      .map((request) => ({ request, runsDraft: runsDraft(request, now.drafts) })),
    problems: changesBetween(before.problems, now.problems),
    programs: changesBetween(before.programs, now.programs),
    drafts,
    earlierKernels: kernelsAdded(before.earlierKernels, now.earlierKernels),
    passedLessons: changesBetween(before.passedLessons, now.passedLessons),
  };
}

/** A stored draft that the edit's page has never seen goes among the earlier kernels. */
export function applyEdit(stored: Settings, edit: SettingsEdit, now = new Date()): Settings {
  const { experiment = stored.experiment, options = stored.options } = edit;
  const drafts = { ...stored.drafts };
  const unseen: EarlierKernel[] = [];
  for (const { experiment: name, source: text, before } of edit.drafts) {
    const theirs = Object.hasOwn(drafts, name) ? drafts[name] : undefined;
    if (theirs !== undefined && theirs !== before && theirs !== text)
      unseen.push({ experiment: name, source: theirs, replacedAt: now.toISOString() });
    drafts[name] = text;
  }
  const gone = (edit.programs ?? []).filter(({ value }) => !value).map(({ key }) => draftKey(key));
  const kept = Object.entries(drafts).filter(
    ([key]) => !gone.some((start) => key.startsWith(start)),
  );

  const given = (stored.requests ?? []).map((request) => ({
    request,
    runsDraft: runsDraft(request, stored.drafts ?? {}),
  }));
  const latest = new Map<string, (typeof given)[number]>(
    [...given, ...edit.requests].map((each) => [problemKey(each.request), each]),
  );
  for (const { key, value } of edit.problems ?? []) if (!value) latest.delete(key);
  const requests = [...latest].map(([name, each]) =>
    each.runsDraft ? withSource(each.request, drafts[name]) : each.request,
  );
  const earlierKernels = joinEarlierKernels(
    unseen,
    edit.earlierKernels,
    stored.earlierKernels ?? [],
  );
  return {
    ...stored,
    ...(experiment !== undefined && { experiment }),
    ...(options && { options }),
    ...((stored.requests || requests.length > 0) && { requests }),
    ...(edit.problems?.length && { problems: withChanges(stored.problems, edit.problems) }),
    ...(edit.programs?.length && { programs: withChanges(stored.programs, edit.programs) }),
    ...(edit.drafts.length + gone.length > 0 && { drafts: Object.fromEntries(kept) }),
    ...(earlierKernels.length > 0 && { earlierKernels }),
    ...(edit.passedLessons?.length && {
      passedLessons: withChanges(stored.passedLessons, edit.passedLessons),
    }),
  };
}
