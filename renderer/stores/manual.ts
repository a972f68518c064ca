/** Where the reader is in the manual. It stays so while the manual is closed. */
import { create } from 'zustand';
import { useApp } from './app';

export interface Visit {
  /** As a link in docs gives it, such as `replay.md#locks-and-flags`. */
  address: string;
  /** How far the reader had scrolled, in pixels. */
  scrolled?: number;
}

interface ManualState {
  visit: Visit;
  /** What "Back" leads to, the latest last. */
  earlier: Visit[];
}

export const useManual = create<ManualState>(() => ({
  visit: { address: 'student.md' },
  earlier: [],
}));

/** Without an address, it opens where it was left. */
export function openManual(address?: string): void {
  if (address)
    useManual.setState(({ visit, earlier }) => ({
      visit: { address },
      earlier: visit.address === address ? earlier : [...earlier, visit],
    }));
  useApp.setState({ dialog: 'manual' });
}

export const goBack = (): void =>
  useManual.setState(({ visit, earlier }) => ({
    visit: earlier.at(-1) ?? visit,
    earlier: earlier.slice(0, -1),
  }));

export const noteScrolling = (scrolled: number): void =>
  useManual.setState(({ visit }) => ({ visit: { ...visit, scrolled } }));
