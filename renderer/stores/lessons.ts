/** The course, and how the last answer to each lesson fared. Drafts and progress are in the controls. */
import { useMemo } from 'react';
import { create } from 'zustand';
import type { Goal } from '#common/judging/lesson-goals';
import type { Lesson } from '#common/model/problems/lesson';
import { courseOf, type CourseLesson } from '#common/views/course';
import { lab } from '../bridge';
import { useControls } from './controls';

export interface Attempt {
  /** The text that `goals` or `failure` are about. */
  source?: string;
  goals?: Goal[];
  /** Why it could not be checked at all. */
  failure?: string;
  /** Present while a check is under way. */
  stop?: AbortController;
  hintsShown?: number;
}

interface LessonsState {
  builtIn?: Record<string, Lesson[]>;
  attempts: Record<string, Attempt>;
}

const useLessons = create<LessonsState>(() => ({ attempts: {} }));

export async function loadCourse(): Promise<CourseLesson[]> {
  const builtIn = useLessons.getState().builtIn ?? (await lab.lessons());
  useLessons.setState({ builtIn });
  return courseOf(builtIn, useControls.getState());
}

/** Undefined until `loadCourse` has answered. */
export function useCourse(): CourseLesson[] | undefined {
  const builtIn = useLessons((state) => state.builtIn);
  const requests = useControls((state) => state.requests);
  const problems = useControls((state) => state.problems);
  return useMemo(
    () => builtIn && courseOf(builtIn, { requests, problems }),
    [builtIn, requests, problems],
  );
}

const UNTRIED: Attempt = {};

export const attemptAt = (key: string): Attempt => useLessons.getState().attempts[key] ?? UNTRIED;
export const useAttempt = (key: string): Attempt =>
  useLessons(({ attempts }) => attempts[key] ?? UNTRIED);

export const changeAttempt = (key: string, changes: Attempt): void =>
  useLessons.setState(({ attempts }) => ({
    attempts: { ...attempts, [key]: { ...attempts[key], ...changes } },
  }));

export const useAnswer = ({ key, lesson }: CourseLesson): string =>
  useControls(({ drafts }) => drafts[key] ?? lesson.start);

/** A lesson that has changed is due for a new check. */
export const forgetAttempt = (key: string): void =>
  changeAttempt(key, { source: undefined, goals: undefined, failure: undefined });
