/** What the host keeps for us: presets and recordings, and the built-in kernels' source. */
import { useEffect } from 'react';
import { create } from 'zustand';
import { unique } from '#common/base/collections';
import type { Snapshot } from '#common/files/snapshot';
import type { SourceFile } from '#common/model/source/source-file';
import type { StoredPreset } from '#common/protocol/lab';
import { lab } from '../bridge';
import { attempt, useApp } from './app';
import { type ProblemKey } from '#common/model/problems/problem-key';

interface LibraryState {
  presets?: StoredPreset[];
  /** A sentence on each file that could not be read. Some are said only once, so all are kept. */
  problems: Record<'presets' | 'history', string[]>;
  sources?: SourceFile[];
  recordings: Record<string, Snapshot[] | undefined>;
  /** Goes up whenever the history has changed, so that a list of it can follow. */
  historyVersion: number;
}

export const useLibrary = create<LibraryState>(() => ({
  problems: { presets: [], history: [] },
  recordings: {},
  historyVersion: 0,
}));

export const noteProblems = (of: keyof LibraryState['problems'], found: string[]): void =>
  useLibrary.setState(({ problems }) => ({
    problems: { ...problems, [of]: unique([...problems[of], ...found]) },
  }));

export async function refreshPresets(): Promise<StoredPreset[]> {
  const { items, problems } = await lab.listPresets();
  noteProblems('presets', problems);
  useLibrary.setState({ presets: items });
  return items;
}

/** They are kept, so that the Code tab still works without the server. */
export async function loadSources(): Promise<SourceFile[]> {
  const sources = useLibrary.getState().sources ?? (await lab.sources());
  useLibrary.setState({ sources });
  return sources;
}

export const historyChanged = (): void =>
  useLibrary.setState(({ historyVersion }) => ({ historyVersion: historyVersion + 1 }));

const asked = new Set<string>();

/** Undefined until they have come. They are fetched only if they are `wanted`. */
export function useRecordings(experiment: ProblemKey, wanted: boolean): Snapshot[] | undefined {
  const connected = useApp((state) => state.connected);
  useEffect(() => {
    if (!wanted || !connected || asked.has(experiment)) return;
    asked.add(experiment);
    attempt(async () => {
      const found = await lab.recordings(experiment).catch((error: unknown) => {
        asked.delete(experiment);
        throw error;
      });
      useLibrary.setState(({ recordings }) => ({
        recordings: { ...recordings, [experiment]: found },
      }));
    });
  }, [experiment, wanted, connected]);
  return useLibrary(({ recordings }) => recordings[experiment]);
}
