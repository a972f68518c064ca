import { ChevronDown, ChevronRight } from 'lucide-react';
import { useState } from 'react';
import { count } from '#common/base/format';
import { hasFullMarks, marksOf, scoreOf } from '#common/grading/marks';
import { kindOfMistake, mistakesIn } from '#common/grading/mistakes';
import {
  isUnfinished,
  pointsText,
  remarksOn,
  studentNamer,
  whoOf,
  type ClassReport,
  type Graded,
} from '#common/grading/report';
import { attempt } from '../../stores/app';
import { Button } from '../../ui/Button';
import { CaseList } from './CaseList';
import { showInLab } from './grading-class';
import { VerdictSign } from './VerdictSign';

const ROWS_AT_A_TIME = 250;

function Row({ report, graded, name }: { report: ClassReport; graded: Graded; name: string }) {
  const [isOpen, setOpen] = useState(false);
  const marks = marksOf(report.assignment, graded.results);
  const isMarked = !isUnfinished(marks);
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <tbody data-counts={graded.counts}>
      <tr>
        <td>
          <button
            className="student"
            title={graded.file}
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          >
            <Chevron size={14} aria-hidden />
            {name}
          </button>
        </td>
        <td className={hasFullMarks(marks) && graded.counts ? 'numeric good' : 'numeric'}>
          {isMarked ? pointsText(scoreOf(marks), report.assignment.maxScore) : '–'}
        </td>
        <td>
          <div className="signs">
            {isMarked &&
              marks.map(({ number, verdict }) => <VerdictSign key={number} verdict={verdict} />)}
          </div>
        </td>
        <td>
          <p>{mistakesIn(marks).map(kindOfMistake).join('; ')}</p>
          <p className="remarks">{remarksOn(graded, marks).join(' ')}</p>
        </td>
      </tr>
      {isOpen && (
        <tr>
          <td colSpan={4} className="student-cases">
            <p className="muted">{graded.file}</p>
            <CaseList
              marks={marks}
              hint="Show this kernel and this case in the lab"
              onChoose={(mark) => attempt(() => showInLab(report, graded, mark.case))}
            />
          </td>
        </tr>
      )}
    </tbody>
  );
}

export function ClassTable({ report }: { report: ClassReport }) {
  const [shown, setShown] = useState(ROWS_AT_A_TIME);
  const nameOf = studentNamer(report);
  const more = report.graded.length - shown;
  return (
    <div>
      <table className="marks" aria-label="Marks">
        <thead>
          <tr>
            <th>{whoOf(report) === 'student' ? 'Student' : 'Solution'}</th>
            <th className="numeric">Points</th>
            <th>Cases</th>
            <th>Mistakes and remarks</th>
          </tr>
        </thead>
        {report.graded.slice(0, shown).map((graded, index) => (
          <Row key={index} report={report} graded={graded} name={nameOf(graded.student)} />
        ))}
      </table>
      {more > 0 && (
        <Button look="quiet" onClick={() => setShown(shown + ROWS_AT_A_TIME)}>
          Show more ({count(more)} to go)
        </Button>
      )}
    </div>
  );
}
