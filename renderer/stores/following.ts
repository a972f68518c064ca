import { create } from 'zustand';
import { type ProblemKey } from '#common/model/problems/problem-key';

/** The file whose text stands in for the editor's, if there is one. */
export const useFollowing = create<{
  file?: { experiment: ProblemKey; name: string; stop: AbortController };
}>(() => ({}));
