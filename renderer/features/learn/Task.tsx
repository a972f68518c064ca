import { Lightbulb } from 'lucide-react';
import { useState } from 'react';
import type { CourseLesson } from '#common/views/course';
import { changeAttempt, useAttempt } from '../../stores/lessons';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { Markdown } from '../../ui/Markdown';
import { Listing } from '../code/Listing';

/** What to do, and on request the hints, one at a time. After the last comes the solution. */
export function Task({ entry: { key, lesson } }: { entry: CourseLesson }) {
  const { task, hints = [], solution } = lesson;
  const { hintsShown = 0 } = useAttempt(key);
  const [showsSolution, setShowsSolution] = useState(false);
  const hasMoreHints = hintsShown < hints.length;
  const help = () =>
    hasMoreHints ? changeAttempt(key, { hintsShown: hintsShown + 1 }) : setShowsSolution(true);
  return (
    <div className="lesson-task">
      <div className="task prose">
        <h2>Your task</h2>
        <Markdown text={task} />
      </div>
      {(hasMoreHints || solution !== undefined) && (
        <Button icon={Lightbulb} onClick={help}>
          {!hasMoreHints ? 'Solution' : hintsShown === 0 ? 'Hint' : 'Another hint'}
        </Button>
      )}
      <ol className="task prose lesson-hints" aria-label="Hints" aria-live="polite">
        {hints.slice(0, hintsShown).map((hint) => (
          <li key={hint}>
            <Markdown text={hint} />
          </li>
        ))}
      </ol>
      {showsSolution && (
        <Dialog title="One solution" onClose={() => setShowsSolution(false)}>
          <div className="lesson-solution">
            <Listing label="A solution" text={solution?.trimEnd() ?? ''} />
          </div>
        </Dialog>
      )}
    </div>
  );
}
