import { useMemo } from 'react';
import type { Diagnostic } from '#common/compiling/messages';
import { LESSON_PROGRAM_FILE } from '#common/grading/try-lesson';
import { reasonsOf } from '#common/judging/lesson-goals';
import type { CourseLesson } from '#common/views/course';
import { editKernel, useControls } from '../../stores/controls';
import { useAnswer, useAttempt } from '../../stores/lessons';
import { useWorkspace } from '../../stores/results';
import { isLessonTrusted } from '../../app/lessons/checking';
import { Listing } from '../code/Listing';
import { useMarks } from '../code/marks';
import { useProgramMarks } from '../programs/program-marks';
import { useSubject } from '../results/subject';
import { useExplained } from '../warp/explained';

interface Props {
  entry: CourseLesson;
}

function Editor({ entry, marks: all, reveal }: Props & ReturnType<typeof useMarks>) {
  const { key, lesson } = entry;
  const [text, { source, goals }] = [useAnswer(entry), useAttempt(key)];
  // Cost bars wait for the lessons that are about cost.
  const hasBars = lesson.view === 'warp' || lesson.atMost !== undefined;
  const marks = useMemo(() => (hasBars ? all : { ...all, bars: [] }), [all, hasBars]);
  const diagnostics = useMemo(
    () =>
      reasonsOf(goals ?? [])
        .filter(({ code }) => code === 'compile-error')
        .map(({ message, lines }): Diagnostic => ({
          severity: 'error',
          message,
          line: lines?.[0],
        })),
    [goals],
  );
  const isTrusted = useControls((state) => isLessonTrusted(entry, state));
  return (
    <Listing
      label="Your answer"
      text={text}
      marks={marks}
      reveal={reveal}
      diagnostics={source === text ? diagnostics : undefined}
      editor={isTrusted ? { id: key, onChange: (typed) => editKernel(typed, key) } : undefined}
    />
  );
}

export function KernelEditor({ entry }: Props) {
  const explained = useExplained(useSubject(useWorkspace().result?.snapshot));
  return <Editor entry={entry} {...useMarks(explained, useAnswer(entry))} />;
}

export const ProgramEditor = ({ entry }: Props) => (
  <Editor entry={entry} {...useProgramMarks(LESSON_PROGRAM_FILE, useAnswer(entry))} />
);
