import { plural } from '#common/base/format';
import { oneLine, withoutControls } from '#common/base/text';
import { feedbackOn, remarksIn, whereShown } from '#common/grading/feedback';
import { hasFullMarks, marksOf, scoreOf, type Mark } from '#common/grading/marks';
import { kindOfMistake, mistakesIn } from '#common/grading/mistakes';
import {
  isUnfinished,
  methodOf,
  mistakesOfClass,
  pointsText,
  remarksOn,
  studentNamer,
  summaryOf,
  whoOf,
  type ClassReport,
  type Graded,
} from '#common/grading/report';
import { isError } from '#common/judging/allowing';
import { markedLines } from './marked-lines';
import { codeTag, colours, indented, print, table } from './terminal';
import { printExplainHint } from './explain-hint';

const SIGNS: Record<Mark['verdict'], string> = {
  passed: colours.green('✓'),
  failed: colours.red('✗'),
  undecided: colours.yellow('?'),
};

/** A course's CI shows this to the student, so hidden cases stay hidden. */
async function printOne(report: ClassReport, graded: Graded): Promise<void> {
  const marks = marksOf(report.assignment, graded.results);
  const cases = marks.map((mark) => feedbackOn(mark));
  const rows = cases.map(({ number, title, verdict, outcome, score, points }) => [
    ...[String(number), oneLine(title), `${SIGNS[verdict]} ${oneLine(outcome)}`],
    pointsText(score, points),
  ]);
  print(table(rows, ['', 'Case', 'Verdict', 'Points'], [true, false, false, true]));

  const source = (await graded.solution().catch(() => undefined))?.kernel.source ?? '';
  for (const remark of remarksIn(cases)) {
    const { finding, cases: shownBy } = remark;
    const sign = isError(finding) ? SIGNS.failed : colours.yellow('!');
    const code = codeTag(finding.code);
    print(`\n${sign} ${whereShown(remark)}: ${withoutControls(finding.message)} ${code}`);
    for (const line of markedLines(source, finding, shownBy[0].launch)) print(line);
  }
  printExplainHint(remarksIn(cases).map(({ finding }) => finding));
  const score = `${pointsText(scoreOf(marks), report.assignment.maxScore)} points.`;
  const isSaid = marks[0]?.findings[0]?.code === 'unreadable';
  const remarks = isSaid ? [] : remarksOn(graded, marks).map(oneLine);
  print(`\n${[colours.bold(score), ...remarks].join(' ')}`);
}

function printClass(report: ClassReport): void {
  const { assignment, graded } = report;
  const [who, nameOf] = [whoOf(report), studentNamer(report)];
  const remarked: string[] = [];
  const rows = graded.map((each) => {
    const marks = marksOf(assignment, each.results);
    const remarks = remarksOn(each, marks).join(' ');
    if (remarks && !isUnfinished(marks)) remarked.push(oneLine(`${each.file}: ${remarks}`));
    const score = isUnfinished(marks) ? '–' : pointsText(scoreOf(marks), assignment.maxScore);
    return [
      oneLine(nameOf(each.student)),
      each.counts
        ? hasFullMarks(marks)
          ? colours.green(score)
          : score
        : colours.dim(`(${score})`),
      marks.map(({ verdict }) => SIGNS[verdict]).join(''),
      oneLine(mistakesIn(marks).map(kindOfMistake).join('; ')),
      colours.dim(oneLine(each.file)),
    ];
  });
  print(
    table(
      rows,
      [who === 'student' ? 'Student' : 'Solution', 'Points', 'Cases', 'Mistakes', 'File'],
      [false, true],
    ),
  );
  if (remarked.length > 0) print(`\nWorth a look:\n${indented(remarked.join('\n'))}`);
  const common = mistakesOfClass(report).map(({ students, kind, code }) => [
    ...[plural(students, who), oneLine(kind), codeTag(code)],
  ]);
  if (common.length > 0)
    print(`\nThe most common mistakes:\n${indented(table(common, [], [true]))}`);
  print(`\n${colours.bold(summaryOf(report))}.`);
}

export const leftOutText = ({ leftOut }: ClassReport): string =>
  `Left out:\n${indented(leftOut.map(({ file, reason }) => oneLine(`${file}: ${reason}`)).join('\n'))}`;

export async function printGrades(report: ClassReport): Promise<void> {
  const [first, second] = report.graded;
  const of = first && !second ? `, ${first.file}` : '';
  print(colours.bold(oneLine(report.assignment.title + of)));
  if (report.leftOut.length > 0) print(`${leftOutText(report)}\n`);
  if (first && !second) await printOne(report, first);
  else printClass(report);
  const results = report.graded.flatMap((each) => each.results);
  print(colours.dim(oneLine(methodOf(report, results))));
}
