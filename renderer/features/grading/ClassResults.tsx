import { Download } from 'lucide-react';
import { count, plural } from '#common/base/format';
import { classCsv } from '#common/grading/formats';
import {
  methodOf,
  mistakesOfClass,
  summaryOf,
  whoOf,
  type ClassReport,
} from '#common/grading/report';
import { saveAs } from '../../app/commands';
import { attempt } from '../../stores/app';
import { Button } from '../../ui/Button';
import { ClassTable } from './ClassTable';
import { saveFeedback } from './grading-class';

const MOST_MISTAKES = 8;
const MOST_SHOWN_AT_ONCE = 10;

function CommonMistakes({ report }: { report: ClassReport }) {
  const mistakes = mistakesOfClass(report).slice(0, MOST_MISTAKES);
  const most = mistakes[0]?.students;
  if (!most) return null;
  return (
    <section aria-label="The most common mistakes">
      <h3>The most common mistakes</h3>
      <ul className="common-mistakes">
        {mistakes.map(({ code, kind, students }) => (
          <li key={code} title={plural(students, whoOf(report))}>
            <span>{kind}</span>
            <b>{count(students)}</b>
            <span className="share" style={{ width: `${(100 * students) / most}%` }} />
          </li>
        ))}
      </ul>
    </section>
  );
}

export function ClassResults({ report }: { report: ClassReport }) {
  const { assignment, graded, leftOut } = report;
  const results = graded.flatMap((each) => each.results);
  return (
    <>
      <div className="class-summary">
        <div>
          <h2>{summaryOf(report)}</h2>
          <p className="muted">
            {assignment.title}. {methodOf(report, results)}
          </p>
        </div>
        <Button
          icon={Download}
          onClick={() => attempt(() => saveAs('marks.csv', classCsv(report)))}
        >
          Marks as CSV
        </Button>
        <Button
          icon={Download}
          title="A zip with a page for each student"
          onClick={() => attempt(() => saveFeedback(report))}
        >
          Feedback pages
        </Button>
      </div>
      <div className="class-results">
        <ClassTable report={report} />
        <aside aria-label="About the class">
          <CommonMistakes report={report} />
          {leftOut.length > 0 && (
            <details open={leftOut.length <= MOST_SHOWN_AT_ONCE}>
              <summary>{plural(leftOut.length, 'file')} left out</summary>
              <ul className="muted">
                {leftOut.map(({ file, reason }) => (
                  <li key={file}>
                    {file}: {reason}
                  </li>
                ))}
              </ul>
            </details>
          )}
        </aside>
      </div>
    </>
  );
}
