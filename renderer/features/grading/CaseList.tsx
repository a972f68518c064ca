import { LoaderCircle, Minus } from 'lucide-react';
import { feedbackOn, remarksIn } from '#common/grading/feedback';
import { casesText, type Mark } from '#common/grading/marks';
import { pointsText } from '#common/grading/report';
import { FindingNote } from '../../ui/FindingNote';
import { VerdictSign } from './VerdictSign';
import './grading.css';

interface Props {
  marks: Mark[];
  /** The number of the case that is under way. */
  running?: number;
  /** What a click on a case does, for its tooltip. */
  hint: string;
  onChoose?: (mark: Mark) => void;
}

/** Whoever has a hidden case in the window has the problem's folder, so all of it is shown. */
export function CaseList({ marks, running, hint, onChoose }: Props) {
  const cases = marks.map((mark) => ({ mark, told: feedbackOn(mark, { showsHidden: true }) }));
  const remarks = remarksIn(cases.map(({ told }) => told));
  return (
    <ol className="cases" aria-label="Cases">
      {cases.map(({ mark, told }) => {
        const isReached = mark.status !== 'cancelled';
        const Pending = mark.number === running ? LoaderCircle : Minus;
        return (
          <li key={mark.number}>
            <button
              className="case"
              title={hint}
              disabled={!onChoose}
              onClick={() => onChoose?.(mark)}
            >
              {isReached ? (
                <VerdictSign verdict={mark.verdict} />
              ) : (
                <Pending
                  className={mark.number === running ? 'sign spin' : 'sign'}
                  size={14}
                  aria-hidden
                />
              )}
              <span className="muted">{mark.number}</span>
              <span className="case-title">{told.title}</span>
              <span className={mark.verdict}>{isReached && told.outcome}</span>
              <span className="muted">{isReached && pointsText(mark.score, told.points)}</span>
            </button>
            {remarks
              .filter(({ cases: [first] }) => first === told)
              .map((remark, index) => {
                const { finding, cases: shownBy } = remark;
                const where =
                  shownBy.length > 1 ? ` Likewise in ${casesText(shownBy.slice(1))}.` : '';
                return (
                  <FindingNote
                    key={index}
                    finding={{ ...finding, message: finding.message + where }}
                  />
                );
              })}
          </li>
        );
      })}
    </ol>
  );
}
