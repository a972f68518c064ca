import { ArrowRight, Check, Trophy, Unplug } from 'lucide-react';
import { groupBy } from '#common/base/collections';
import { lessonToContinue, type CourseLesson } from '#common/views/course';
import { showLesson } from '../../app/lessons/opening';
import { perform } from '../../app/commands';
import { useControls } from '../../stores/controls';
import { loadCourse, useCourse } from '../../stores/lessons';
import { Button } from '../../ui/Button';
import { Empty, Waiting } from '../../ui/Empty';
import { useLoaded } from '../../ui/hooks';
import { Page } from '../../ui/Page';
import { ClangNote } from './ClangNote';
import './course.css';

function LessonRow({ entry, isNext }: { entry: CourseLesson; isNext: boolean }) {
  const isPassed = useControls(({ passedLessons }) => entry.key in passedLessons);
  return (
    <li>
      <button
        className="lesson-row"
        data-state={isPassed ? 'passed' : isNext ? 'next' : undefined}
        onClick={() => showLesson(entry)}
      >
        <span className="lesson-number">
          {isPassed ? (
            <Check size={14} strokeWidth={3} role="img" aria-label="Done:" />
          ) : (
            entry.number
          )}
        </span>
        <b>{entry.lesson.title}</b>
        <span className="muted">{entry.lesson.summary}</span>
      </button>
    </li>
  );
}

const Finished = () => (
  <div className="course-finished" role="note">
    <Trophy size={18} aria-hidden />
    <p>
      <b>You have done every lesson.</b> Next, solve a problem on the left from its <b>Task</b> tab,
      or check a program of your own.
    </p>
    <Button onClick={() => perform('newProgram')}>New program</Button>
  </div>
);

export default function CoursePage() {
  const [course, { problem }] = [useCourse(), useLoaded(loadCourse)];
  const passed = useControls((state) => state.passedLessons);
  if (!course)
    return problem ? (
      <Empty icon={Unplug} title="The lessons could not be loaded">
        {problem}
      </Empty>
    ) : (
      <Waiting>Loading…</Waiting>
    );

  const next = lessonToContinue(course, passed);
  const done = course.filter(({ key }) => passed[key]).length;
  return (
    <Page
      title="Learn"
      intro="Read a little, change a few lines, and see what they do. You need some C, and no GPU."
      actions={
        <>
          <progress value={done} max={course.length} aria-label="Lessons done" />
          <span className="muted">
            {done} of {course.length} done
          </span>
          {next && (
            <Button look="primary" icon={ArrowRight} onClick={() => showLesson(next)}>
              {done === 0 ? 'Start' : 'Continue'}
            </Button>
          )}
        </>
      }
    >
      <ClangNote />
      {!next && <Finished />}
      <div className="chapters">
        {[...groupBy(course, ({ chapter }) => chapter)].map(([chapter, entries]) => (
          <section key={chapter}>
            <h2>{chapter}</h2>
            <ol>
              {entries.map((entry) => (
                <LessonRow key={entry.key} entry={entry} isNext={entry === next} />
              ))}
            </ol>
          </section>
        ))}
      </div>
    </Page>
  );
}
