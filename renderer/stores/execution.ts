import { create } from 'zustand';

export interface Execution {
  /** Of its problem or its program. */
  title: string;
  automatic: boolean;
  startedAt: number;
  stop: AbortController;
}

/** The run that is under way, and what waits for the user's leave to cancel it. */
export const useExecution = create<{
  current?: Execution;
  question?: { about: Execution; elapsedMs: number; purpose: string; agree: () => void };
}>(() => ({}));
