/** What the host keeps for us: presets and recordings. */
import { useEffect } from 'react';
import { create } from 'zustand';
import type { Snapshot } from '#common/files/snapshot';
import type { StoredPreset } from '#common/protocol/lab';
import { lab } from '../bridge';
import { attempt, complain } from './app';

interface LibraryState {
  presets?: StoredPreset[];
  recordings: Record<string, Snapshot[] | undefined>;
  /** Goes up whenever the history has changed, so that a list of it can follow. */
  historyVersion: number;
}

export const useLibrary = create<LibraryState>(() => ({ recordings: {}, historyVersion: 0 }));

export async function refreshPresets(): Promise<void> {
  const { items, problems } = await lab.listPresets();
  problems.forEach(complain);
  useLibrary.setState({ presets: items });
}

export const historyChanged = (): void =>
  useLibrary.setState(({ historyVersion }) => ({ historyVersion: historyVersion + 1 }));

const asked = new Set<string>();

/** Undefined until they have come. They are fetched only if they are `wanted`. */
export function useRecordings(experiment: string, wanted: boolean): Snapshot[] | undefined {
  useEffect(() => {
    if (!wanted || asked.has(experiment)) return;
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
  }, [experiment, wanted]);
  return useLibrary(({ recordings }) => recordings[experiment]);
}
