/** What is known of each listed program, and how the user is looking at it. None of it is saved. */
import { useMemo } from 'react';
import { create } from 'zustand';
import { withDrafts, type ListedProgram } from '#common/files/listed-program';
import type { ProgramSnapshot } from '#common/files/program-snapshot';
import type { CheckJob, DataFile, Program } from '#common/model/program';
import type { BufferLayout } from '#common/model/program-run';
import type { KernelChoice } from '#common/views/code/warp-choice';
import { useControls } from './controls';
import { useResults } from './results';

export type ProgramTab = 'timeline' | 'findings' | 'launch' | 'warp' | 'buffers' | 'output';

export interface Check {
  snapshot: ProgramSnapshot;
  historyId?: string;
  /** What was sent. Absent if it was opened, and then the engine is asked for no detail. */
  job?: CheckJob;
  /** What the program wrote. No snapshot keeps them. */
  files?: DataFile[];
}

export interface ProgramWorkspace {
  /** Of a program that is followed, as it was last read. */
  onDisk?: Program;
  unreadable?: string;
  /** Of one that is not. */
  data?: DataFile[];
  runsOnSave?: boolean;
  check?: Check;
  /** Why the last run did not even start. */
  failure?: string;

  tab?: ProgramTab;
  file?: string;
  /** The line of `file` that the user was led to. It counts in the text that was checked. */
  pointed?: { line: number };
  /** Its place in the timeline, from 0. */
  step?: number;
  /** By their numbers. */
  launch?: number;
  buffer?: number;
  inKernel?: KernelChoice;
  /** By the buffers' names, which outlast an edit. */
  layouts?: Record<string, BufferLayout | undefined>;
}

export const usePrograms = create<{ shown: string; workspaces: Record<string, ProgramWorkspace> }>(
  () => ({ shown: '', workspaces: {} }),
);

const UNTOUCHED: ProgramWorkspace = {};
const UNLISTED: ListedProgram = { name: '' };

export const shownId = (): string => usePrograms.getState().shown;
export const useShownId = (): string => usePrograms(({ shown }) => shown);

export const programWorkspaceOf = (id = shownId()): ProgramWorkspace =>
  usePrograms.getState().workspaces[id] ?? UNTOUCHED;
export const useProgramWorkspace = (): ProgramWorkspace =>
  usePrograms(({ shown, workspaces }) => workspaces[shown] ?? UNTOUCHED);

export const changeProgramWorkspace = (changes: ProgramWorkspace, id = shownId()): void =>
  usePrograms.setState(({ workspaces }) => ({
    workspaces: { ...workspaces, [id]: { ...workspaces[id], ...changes } },
  }));

/** What was chosen in the last check means nothing in this one. Its first mistake comes into view. */
export function showing(check: Check): ProgramWorkspace {
  const file = check.snapshot.runs[0].findings.find(({ severity }) => severity === 'error')?.file;
  const forgotten = {
    failure: undefined,
    step: undefined,
    pointed: undefined,
    inKernel: undefined,
    launch: undefined,
  };
  return { check, ...forgotten, ...(file && { file }) };
}

export const listingOf = (id = shownId()): ListedProgram =>
  useControls.getState().programs[id] ?? UNLISTED;
export function useListing(): ListedProgram {
  const id = useShownId();
  return useControls(({ programs }) => programs[id] ?? UNLISTED);
}

/** Whatever the user does with a program from a snapshot makes it theirs to keep. */
export const changeListedProgram = (changes: Partial<ListedProgram>, id = shownId()): void =>
  useControls.setState(({ programs }) => ({
    programs: { ...programs, [id]: { ...listingOf(id), isVisiting: undefined, ...changes } },
  }));

/** Its files as they now are. Undefined until a followed one has been read. */
export function sourcesOf(id = shownId()): Program | undefined {
  const { program } = listingOf(id);
  return program
    ? withDrafts(program, id, useControls.getState().drafts)
    : programWorkspaceOf(id).onDisk;
}

export function useSources(): Program | undefined {
  const [id, { program }, { onDisk }] = [useShownId(), useListing(), useProgramWorkspace()];
  const drafts = useControls((state) => state.drafts);
  return useMemo(
    () => (program ? withDrafts(program, id, drafts) : onDisk),
    [program, id, drafts, onDisk],
  );
}

export function useIsChecking(): boolean {
  const id = useShownId();
  return useResults(({ activity }) => activity?.program === id);
}
