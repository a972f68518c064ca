import { ShieldAlert } from 'lucide-react';
import { problemKey } from '#common/model/problems/problem-key';
import type { CourseLesson } from '#common/views/course';
import { hasHostCode, trustAndCheck } from '../../app/lessons/checking';
import { showExperiment } from '../../app/opening/presets-and-snapshots';
import { useAnswer } from '../../stores/lessons';
import { changeWorkspace } from '../../stores/results';
import { Button } from '../../ui/Button';

/** A lesson from someone's folder waits until the user asks for its code, and its problem's. */
export function ForeignLesson({ entry }: { entry: CourseLesson }) {
  const text = useAnswer(entry);
  function readProblem(): void {
    showExperiment(problemKey(entry.on));
    changeWorkspace({ tab: 'code' });
  }
  return (
    <div className="context foreign" role="note">
      <ShieldAlert size={15} aria-hidden />
      <p>
        <b>This lesson and its problem bring code of their own.</b> Nothing is compiled or run until
        you say so.{hasHostCode(entry, text) && ' The code above then runs with your rights.'}
      </p>
      <Button small onClick={readProblem}>
        Read the problem
      </Button>
      <Button small look="primary" onClick={() => void trustAndCheck(entry, text)}>
        Trust and check
      </Button>
    </div>
  );
}
