import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { isOnProgram } from '#common/model/problems/lesson';
import type { CourseLesson } from '#common/views/course';
import { perform } from '../../app/commands';
import { showLesson } from '../../app/lessons/opening';
import { useApp } from '../../stores/app';
import { useControls } from '../../stores/controls';
import { useCourse } from '../../stores/lessons';
import { Button } from '../../ui/Button';
import { Markdown } from '../../ui/Markdown';
import { useCheckingAsTyped } from './as-typed';
import CoursePage from './CoursePage';
import { KernelEditor, ProgramEditor } from './LessonEditor';
import { KernelPicture, ProgramPicture } from './LessonPicture';
import { Task } from './Task';
import { Verdict } from './Verdict';
import '../task/task.css';
import './lesson.css';
import { refreshPresets } from '../../stores/library';
import { useLoaded } from '../../ui/hooks';

interface Props {
  course: CourseLesson[];
  entry: CourseLesson;
}

function Steps({ course, entry }: Props) {
  const passed = useControls((state) => state.passedLessons);
  const arrow = (icon: typeof ChevronLeft, label: string, to?: CourseLesson) => (
    <Button
      look="quiet"
      icon={icon}
      label={label}
      disabled={!to}
      onClick={() => to && showLesson(to)}
    />
  );
  return (
    <nav className="lesson-steps" aria-label="Lessons">
      {arrow(ChevronLeft, 'Lesson before', course[entry.number - 2])}
      <div>
        {course.map((each) => (
          <button
            key={each.key}
            title={`${each.number}. ${each.lesson.title}${passed[each.key] ? ' (done)' : ''}`}
            tabIndex={-1}
            aria-current={each === entry ? 'step' : undefined}
            data-passed={each.key in passed}
            onClick={() => showLesson(each)}
          />
        ))}
      </div>
      {arrow(ChevronRight, 'Lesson after', course[entry.number])}
    </nav>
  );
}

function Lesson({ course, entry }: Props) {
  const { lesson, chapter, number } = entry;
  const [Picture, Editor] = isOnProgram(lesson)
    ? [ProgramPicture, ProgramEditor]
    : [KernelPicture, KernelEditor];
  useCheckingAsTyped(entry);
  // The button that led here is gone, and the keyboard would start again from the sidebar.
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <div className="lesson">
      <header>
        <button className="link" onClick={() => perform('course')}>
          Learn
        </button>
        <span className="muted clip">/ {chapter} /</span>
        <h1 className="clip" tabIndex={-1} ref={heading}>
          {number}. {lesson.title}
        </h1>
        <div className="spacer" />
        <Steps course={course} entry={entry} />
      </header>
      <section className="lesson-reading" aria-label="Lesson">
        <div className="task prose" tabIndex={0} role="group" aria-label="Explanation">
          <Markdown text={lesson.text} everyday />
        </div>
        <Picture entry={entry} />
      </section>
      <section className="lesson-doing" aria-label="Your task">
        <Task entry={entry} />
        <Editor entry={entry} />
        <Verdict entry={entry} next={course[number]} />
      </section>
    </div>
  );
}

export default function LessonPage() {
  const [course = [], key] = [useCourse(), useApp((state) => state.lesson)];
  // They are at hand by the time that a lesson is done, and offers some.
  useLoaded(refreshPresets);
  const entry = course.find((each) => each.key === key);
  // Its problem may have been removed.
  return entry ? <Lesson key={key} course={course} entry={entry} /> : <CoursePage />;
}
