/** A graded class for other programs. docs/grading.md has the fields. */
import { list } from '../base/format';
import { withoutControls } from '../base/text';
import { writeJson } from '../files/json';
import { csvOf } from '../views/exports/csv';
import { feedbackOn, type CaseFeedback } from './feedback';
import { marksOf, scoreOf } from './marks';
import { mistakesIn } from './mistakes';
import { isUnfinished, methodOf, mistakesOfClass, remarksOn, type ClassReport } from './report';

/** A row for each file. A mark that is not there yet is an empty cell, and never a zero. */
export function classCsv({ assignment, graded }: ClassReport): string {
  const rows = graded.map((each) => {
    const marks = marksOf(assignment, each.results);
    const known = (score: number) => (isUnfinished(marks) ? undefined : score);
    return {
      student: each.student.name,
      id: each.student.id,
      file: each.file,
      score: known(scoreOf(marks)),
      max_score: assignment.maxScore,
      counts: each.counts,
      ...Object.fromEntries(marks.map(({ number, score }) => [`case_${number}`, known(score)])),
      mistakes: mistakesIn(marks).join(' '),
      remarks: remarksOn(each, marks).join(' '),
      seed: assignment.seed,
    };
  });
  return csvOf(rows);
}

/** It is for the teacher, and tells all of the hidden cases. */
export function classJson(report: ClassReport): string {
  const { assignment, graded, gpu, leftOut, isComplete } = report;
  const submissions = graded.map((each) => {
    const marks = marksOf(assignment, each.results);
    return {
      file: each.file,
      student: each.student.name,
      id: each.student.id,
      counts: each.counts,
      score: scoreOf(marks),
      maxScore: assignment.maxScore,
      unchanged: each.unchanged,
      remarks: remarksOn(each, marks),
      cases: marks.map(({ status, verdict, score, findings, sandbox }) => ({
        ...{ status, verdict, score, findings, sandbox },
      })),
    };
  });
  return writeJson({
    problem: assignment.on.experiment,
    seed: assignment.seed,
    ranOn: gpu ? 'gpu' : 'replay',
    gpu,
    complete: isComplete,
    cases: assignment.cases.map(({ name, params, points, hidden }) => ({
      ...{ name, params, points, hidden },
    })),
    submissions,
    identical: [...new Set(graded.flatMap(({ identical }) => (identical ? [identical] : [])))],
    mistakes: mistakesOfClass(report),
    leftOut,
  });
}

function outputOf({ outcome, findings }: CaseFeedback): string {
  const told = findings.map(({ message, lines }) =>
    lines && !/\bline \d/i.test(message) ? `Line ${lines[0]}: ${message}` : message,
  );
  return withoutControls([`${outcome}.`, ...told].join('\n\n'));
}

/** Gradescope shows a student all of this. Its output is plain text unless it is told otherwise. */
const gradescopeResults = (score: number, output: string, tests: object[]): string =>
  writeJson({
    score,
    output: withoutControls(output),
    output_format: 'text',
    test_output_format: 'text',
    test_name_format: 'text',
    tests,
  });

/** For an upload with nothing to grade, which is the student's to mend and no failure of the grader. */
export const gradescopeRefusal = (reason: string): string => gradescopeResults(0, reason, []);

/** Of the file that counts, in a report on one student. */
export function gradescopeJson(report: ClassReport): string {
  const own = report.graded.find(({ counts }) => counts);
  if (!own) return gradescopeRefusal('Nothing was graded.');
  const marks = marksOf(report.assignment, own.results);
  const tests = marks.map((mark) => {
    const feedback = feedbackOn(mark);
    return {
      name: `Case ${mark.number}: ${feedback.title}`,
      score: mark.score,
      max_score: mark.case.points,
      status: mark.verdict === 'passed' ? 'passed' : 'failed',
      output: outputOf(feedback),
      visibility: 'visible',
    };
  });
  const file = own.file.split(/[\\/]/).at(-1);
  const headers = own.headers.length > 0 ? `, with ${list(own.headers)} put in` : '';
  return gradescopeResults(
    scoreOf(marks),
    `Graded ${file}${headers}. ${methodOf(report, own.results)}`,
    tests,
  );
}
