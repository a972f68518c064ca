/** What has been run or opened, and how the user is looking at it. Each problem and lesson keeps its own. */
import { create } from 'zustand';
import type { ChartView } from '#common/views/charts/view-names';
import type { Snapshot } from '#common/files/snapshot';
import type { Layer } from '#common/views/pictures/layers';
import type { Choice } from '#common/views/pictures/run-to-show';
import type { Request, RunOptions } from '#common/model/request-schema';
import type { Run } from '#common/model/run';
import type { Session } from '#common/protocol/session';
import type { KernelChoice } from '#common/views/code/warp-choice';
import { useApp } from './app';
import { currentKey, useKey } from './controls';
import { type ProblemKey } from '#common/model/problems/problem-key';

export type Tab = ChartView | 'heatmap' | 'warp' | 'cases' | 'compare' | 'code' | 'task';

export interface Result extends Session {
  /** How it was run. Absent if it was opened, and so may be from another machine. */
  options?: RunOptions;
  historyId?: string;
}

export interface Workspace {
  result?: Result;
  /** Why the last request did not even start. */
  problem?: string;
  /** The run that the user picked: its variant, and its place in the sweep. */
  focus?: Choice;
  /** The request whose result was on show when they picked it. */
  focusedIn?: Request;
  tab?: Tab;
  layer?: Layer;
  /** What the Warp view shows, and the run and the source whose lines it counts in. */
  inKernel?: { choice: KernelChoice; run: Run; source: string };
  /** The line of a run's kernel that the user was led to, and what to say there. */
  pointed?: { run: Run; line: number; text?: string };
  /** The variant that speedups are over. */
  baseline?: string;
  /** What new runs are compared with. */
  comparedWith?: Snapshot;
  /** What the charts show in place of the result, for want of a GPU. */
  recording?: Snapshot;
}

export interface Activity {
  /** It has the one or the other. */
  experiment?: ProblemKey;
  program?: string;
  /** Nobody knows how far a program has got. */
  share?: number;
  label: string;
  automatic: boolean;
}

interface ResultsState {
  workspaces: Record<string, Workspace>;
  activity?: Activity;
}

export const useResults = create<ResultsState>(() => ({ workspaces: {} }));

const UNTOUCHED: Workspace = {};

const lessonShown = ({ page, lesson }: ReturnType<typeof useApp.getState>) =>
  page === 'lesson' ? lesson : undefined;

const shownKey = (): ProblemKey => lessonShown(useApp.getState()) ?? currentKey();

function useShownKey(): ProblemKey {
  const [lesson, problem] = [useApp(lessonShown), useKey()];
  return lesson ?? problem;
}

export const workspaceOf = (experiment = shownKey()): Workspace =>
  useResults.getState().workspaces[experiment] ?? UNTOUCHED;

export function useWorkspace(): Workspace {
  const experiment = useShownKey();
  return useResults(({ workspaces }) => workspaces[experiment] ?? UNTOUCHED);
}

export function useIsRunning(): boolean {
  const experiment = useShownKey();
  return useResults(({ activity }) => activity?.experiment === experiment);
}

export function changeWorkspace(changes: Workspace, experiment = shownKey()): void {
  const changed = { ...workspaceOf(experiment), ...changes };
  if (changes.focus) changed.focusedIn = changed.result?.snapshot.request;
  useResults.setState(({ workspaces }) => ({
    workspaces: { ...workspaces, [experiment]: changed },
  }));
}

/** Makes the result on show the one that later results are compared with, or stops that. */
export function toggleBaseline(): void {
  const { result, comparedWith } = workspaceOf();
  const isBaseline = comparedWith?.createdAt === result?.snapshot.createdAt;
  changeWorkspace({ comparedWith: isBaseline ? undefined : result?.snapshot });
}
