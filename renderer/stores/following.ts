import { create } from 'zustand';

/** The file whose text stands in for the editor's, if there is one. */
export const useFollowing = create<{
  file?: { experiment: string; name: string; stop: AbortController };
}>(() => ({}));
