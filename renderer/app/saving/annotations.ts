/**
 * Titles, notes and pins. They show at once, and wait here until the history has taken them. Only
 * what the user changed is sent, since the command line may have changed the rest.
 */
import { messageOf } from '#common/base/errors';
import type { Annotations } from '#common/files/snapshot';
import { historyIdFor } from '#common/files/summary';
import { serialQueue } from '#common/base/queue';
import { lab } from '../../bridge';
import { useApp } from '../../stores/app';
import { historyChanged } from '../../stores/library';
import { changeWorkspace, useResults, workspaceOf, type Result } from '../../stores/results';
import { problemKey } from '#common/model/problems/problem-key';
import type { AnySnapshot } from '#common/files/program-snapshot';
import {
  changeProgramWorkspace,
  programWorkspaceOf,
  usePrograms,
  type Check,
} from '../../stores/programs';

const SAVE_AFTER_MS = 300;
const RETRY_AFTER_MS = 3000;

/** By history id. The snapshot is for a run that is not there: it ran by itself, or was deleted. */
const unsaved = new Map<string, { snapshot: AnySnapshot; annotations: Annotations }>();
const underWay = new Set<{ shown: () => Result | undefined; annotations: Annotations }>();
const inTurn = serialQueue();
let timer: number | undefined;

/** Annotating makes a new snapshot, with the same runs. */
export const isSameResult = (a?: Result, b?: Result): boolean =>
  a !== undefined && a.snapshot.runs === b?.snapshot.runs;

/** A snapshot has no empty title, but it takes an empty one to clear the stored one. */
function withAnnotations<Kind extends AnySnapshot>(snapshot: Kind, annotations: Annotations): Kind {
  const { title, notes } = { ...snapshot, ...annotations };
  return { ...snapshot, ...annotations, title: title || undefined, notes: notes || undefined };
}

/** Brings a result that is on show up to date with the history. */
export function showStored(id: string, stored: Annotations): void {
  const { title, notes, pinned } = { ...stored, ...unsaved.get(id)?.annotations };
  for (const [program, { check }] of Object.entries(usePrograms.getState().workspaces)) {
    if (check?.historyId !== id) continue;
    const snapshot = withAnnotations(check.snapshot, { title, notes, pinned });
    changeProgramWorkspace({ check: { ...check, snapshot } }, program);
  }
  const { result } =
    Object.values(useResults.getState().workspaces).find((each) => each.result?.historyId === id) ??
    {};
  if (!result) return;
  const { snapshot } = result;
  if (
    (title || undefined) === snapshot.title &&
    (notes || undefined) === snapshot.notes &&
    pinned === snapshot.pinned
  )
    return;
  changeWorkspace(
    { result: { ...result, snapshot: withAnnotations(snapshot, { title, notes, pinned }) } },
    problemKey(snapshot.request),
  );
}

function saveAfter(ms: number): void {
  clearTimeout(timer);
  timer = window.setTimeout(saveAnnotations, ms);
}

export function saveAnnotations(): void {
  void inTurn(async () => {
    let problem: string | undefined;
    for (const [id, change] of [...unsaved]) {
      try {
        const stored = await lab.annotateHistory({ id, ...change });
        if (unsaved.get(id) === change) unsaved.delete(id);
        showStored(id, stored);
        historyChanged();
      } catch (error) {
        problem = messageOf(error);
        saveAfter(RETRY_AFTER_MS);
      }
    }
    useApp.setState({ unsavedNotes: problem });
  });
}

const shownCheck = (): Check | undefined =>
  useApp.getState().page === 'program' ? programWorkspaceOf().check : undefined;

function saveLater(id: string, snapshot: AnySnapshot, annotations: Annotations): void {
  unsaved.set(id, { snapshot, annotations: { ...unsaved.get(id)?.annotations, ...annotations } });
  saveAfter(SAVE_AFTER_MS);
}

export function refreshAnnotations(): void {
  const { historyId } = shownCheck() ?? workspaceOf().result ?? {};
  if (!historyId) return;
  // If the run has been deleted, or the host is out of reach, what is on show stands.
  inTurn(async () => showStored(historyId, await lab.openHistory(historyId))).catch(
    () => undefined,
  );
}

/** A result that has a title, notes or a pin belongs in the history, even if it ran by itself. */
function annotateResult(result: Result, annotations: Annotations): void {
  const snapshot = withAnnotations(result.snapshot, annotations);
  const experiment = problemKey(snapshot.request);
  const held = [...underWay].find(({ shown }) => isSameResult(shown(), result));
  // The id is chosen here, so that a second change cannot overtake the first and save a twin.
  const historyId = held ? undefined : (result.historyId ?? historyIdFor(snapshot));
  if (isSameResult(workspaceOf(experiment).result, result))
    changeWorkspace({ result: { ...result, snapshot, historyId } }, experiment);
  if (!historyId) return void Object.assign(held?.annotations ?? {}, annotations);
  saveLater(historyId, snapshot, annotations);
}

function annotateCheck(check: Check, annotations: Annotations): void {
  const snapshot = withAnnotations(check.snapshot, annotations);
  const { historyId = historyIdFor(snapshot) } = check;
  changeProgramWorkspace({ check: { ...check, snapshot, historyId } });
  saveLater(historyId, snapshot, annotations);
}

/** Changes the result on show. An empty text clears its field. */
export function annotate(annotations: Annotations): void {
  const [check, { result }] = [shownCheck(), workspaceOf()];
  if (check) annotateCheck(check, annotations);
  else if (result) annotateResult(result, annotations);
}

/** Collects what is typed during a run. On `release`, that goes to the finished run's entry. */
export function holdAnnotations(shown: () => Result | undefined): {
  annotations: Annotations;
  release: () => void;
} {
  const held = { shown, annotations: {} };
  underWay.add(held);
  const release = () => {
    underWay.delete(held);
    const result = shown();
    if (result && Object.keys(held.annotations).length > 0)
      annotateResult(result, held.annotations);
  };
  return { annotations: held.annotations, release };
}
