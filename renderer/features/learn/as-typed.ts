import { useEffect, useEffectEvent } from 'react';
import { whyNoClang } from '#common/planning/availability';
import type { CourseLesson } from '#common/views/course';
import {
  checkAnswer,
  hasHostCode,
  isLessonTrusted,
  stopChecking,
} from '../../app/lessons/checking';
import { useApp } from '../../stores/app';
import { useControls } from '../../stores/controls';
import { attemptAt, useAnswer } from '../../stores/lessons';

/** Longer than in the lab: a beginner pauses in the middle of a line, and needs no error then. */
const PAUSE_MS = 500;

/** Whether this text is checked without being asked for. */
export function useChecksItself(entry: CourseLesson, source: string): boolean {
  const isTrusted = useControls((state) => isLessonTrusted(entry, state));
  const canCheck = useApp(
    ({ connected, facilities, server }) =>
      connected === true &&
      facilities !== undefined &&
      !whyNoClang(facilities) &&
      // A check that nobody asked for is no reason to log in.
      (!server.isInUse || server.phase === 'ready'),
  );
  // Our own starts do no harm, and their pictures are what the text speaks of.
  const isOurStart = !entry.on.problem && source === entry.lesson.start;
  return canCheck && isTrusted && (isOurStart || !hasHostCode(entry, source));
}

export function useCheckingAsTyped(entry: CourseLesson): void {
  const [{ key }, source] = [entry, useAnswer(entry)];
  const checksItself = useChecksItself(entry, source);
  const check = useEffectEvent(() => void checkAnswer(entry, source));
  useEffect(() => {
    const last = attemptAt(key);
    const isDue = checksItself && (last.source !== source || last.failure !== undefined);
    const timer = isDue ? setTimeout(check, last.source === undefined ? 0 : PAUSE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [key, source, checksItself, entry.lesson]);
  useEffect(() => () => stopChecking(key), [key, source]);
}
