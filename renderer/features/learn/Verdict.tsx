/** How the answer stands with each goal of the lesson, and the ways on from there. */
import {
  ArrowRight,
  Circle,
  CircleCheck,
  CircleX,
  FlaskConical,
  LoaderCircle,
  Play,
  RotateCcw,
  Square,
} from 'lucide-react';
import { areMet, goalsOf, type Goal } from '#common/judging/lesson-goals';
import { problemOf } from '#common/model/problems/catalogue';
import { concernsLesson, nextObstacle, type CourseLesson } from '#common/views/course';
import { perform, shortcutOf } from '../../app/commands';
import { isLessonTrusted, stopChecking } from '../../app/lessons/checking';
import { showLesson, takeToLab } from '../../app/lessons/opening';
import { replaceDraft } from '../../app/own-kernel';
import { useControls } from '../../stores/controls';
import { useAnswer, useAttempt } from '../../stores/lessons';
import { Button } from '../../ui/Button';
import { Markdown } from '../../ui/Markdown';
import { EarlierKernels } from '../code/EarlierKernels';
import { useChecksItself } from './as-typed';
import { ClangNote, useLacksClang } from './ClangNote';
import { ForeignLesson } from './ForeignLesson';
import { RelatedPresets } from './RelatedPresets';
import { ExplainLink } from '../../ui/ExplainLink';

const ICONS = { met: CircleCheck, missed: CircleX, open: Circle };
const STATES = { met: 'Met:', missed: 'Not met:', open: 'Not checked:' };

const Goals = ({ goals }: { goals: Goal[] }) => (
  <ul className="lesson-goals" aria-label="Goals">
    {goals.map(({ text, state }, index) => {
      const Icon = ICONS[state];
      return (
        <li key={index} data-state={state}>
          <Icon size={14} role="img" aria-label={STATES[state]} />
          {text}
        </li>
      );
    })}
  </ul>
);

function Obstacle({ entry, goals }: { entry: CourseLesson; goals: Goal[] }) {
  const finding = nextObstacle(entry.lesson, goals);
  if (!finding) return null;
  const { code, message, lines: [line] = [] } = finding;
  // The editor has those under their lines.
  if (line && code !== 'compile-error' && concernsLesson(entry.lesson, finding))
    return <p>See the note under line {line}.</p>;
  return (
    <p>
      {message} <ExplainLink code={code} />
    </p>
  );
}

export function Verdict({ entry, next }: { entry: CourseLesson; next?: CourseLesson }) {
  const { key, on, lesson } = entry;
  const [text, { source, goals, failure, stop }] = [useAnswer(entry), useAttempt(key)];
  const [checksItself, lacksClang] = [useChecksItself(entry, text), useLacksClang()];
  const isTrusted = useControls((state) => isLessonTrusted(entry, state));
  if (lacksClang) return <ClangNote />;
  if (!isTrusted) return <ForeignLesson entry={entry} />;

  const isStale = source !== text;
  const isPassed = !isStale && goals !== undefined && areMet(goals);
  const isBusy = stop !== undefined || (isStale && checksItself);
  return (
    <div className="lesson-verdict" data-passed={isPassed} data-stale={isStale} aria-busy={isBusy}>
      <div role="status">
        <Goals goals={goals ?? goalsOf(problemOf(on), lesson)} />
        {isPassed ? (
          <div className="task prose">
            <Markdown text={`**Done.** ${lesson.takeaway ?? ''}`} />
            <RelatedPresets names={lesson.presets} />
          </div>
        ) : isStale && !isBusy ? (
          <p>Press Check to try this.</p>
        ) : failure ? (
          <p className="bad">{failure}</p>
        ) : (
          <Obstacle entry={entry} goals={goals ?? []} />
        )}
      </div>
      <div className="row">
        <Button
          look="quiet"
          icon={RotateCcw}
          disabled={text === lesson.start}
          onClick={() => replaceDraft(lesson.start, key)}
        >
          Start over
        </Button>
        <EarlierKernels of={key} />
        <Button
          look="quiet"
          icon={FlaskConical}
          title="Try your code at other sizes, or on a GPU"
          onClick={() => takeToLab(entry, text)}
        >
          Open in the lab
        </Button>
        <div className="spacer" />
        {isBusy && (
          <LoaderCircle size={15} className="spin muted" role="img" aria-label="Checking" />
        )}
        {isPassed ? (
          <Button
            look="primary"
            icon={ArrowRight}
            onClick={() => (next ? showLesson(next) : perform('course'))}
          >
            {next ? 'Next lesson' : 'Finish'}
          </Button>
        ) : stop && !checksItself ? (
          <Button icon={Square} onClick={() => stopChecking(key)}>
            Stop
          </Button>
        ) : (
          <Button
            look={checksItself ? undefined : 'primary'}
            icon={Play}
            title={shortcutOf('run')}
            onClick={() => perform('run')}
          >
            Check
          </Button>
        )}
      </div>
    </div>
  );
}
