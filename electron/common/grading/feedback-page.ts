/** A page for one student: their marks, and their source with the findings on its lines. */
import { groupBy } from '../base/collections';
import { isError } from '../judging/allowing';
import { LIGHT } from '../views/charts/theme';
import { fileName } from '../views/exports/file-name';
import { Markup, markup } from '../views/exports/markup';
import { pageOf } from '../views/exports/report';
import { feedbackOn, remarksIn, whereShown, type CaseFeedback, type Remark } from './feedback';
import { marksOf, scoreOf } from './marks';
import { isUnfinished, methodOf, pointsText, type ClassReport, type Graded } from './report';

const STYLE = new Markup(`<style>
.passed { color: #0b7350; }
.source { font: 12px/1.6 ui-monospace, Consolas, monospace; tab-size: 4; }
.source td { border: 0; padding: 0 8px; vertical-align: top; white-space: pre-wrap; overflow-wrap: anywhere; }
.source td:first-child { width: 1%; white-space: nowrap; color: ${LIGHT.muted}; user-select: none; }
.source .marked { background: #f3f4f6; }
.finding { font: 13px/1.5 system-ui, sans-serif; white-space: normal; overflow-wrap: anywhere; margin: 4px 0 8px; padding: 2px 10px; border-left: 3px solid ${LIGHT.muted}; color: ${LIGHT.text}; }
.finding.error { border-color: ${LIGHT.bad}; }
</style>`);

const noteOn = (remark: Remark): Markup =>
  markup`<p class="finding ${isError(remark.finding) && 'error'}"><b>${whereShown(remark)}.</b> ${remark.finding.message}</p>`;

const caseRow = ({ number, title, verdict, outcome, score, points }: CaseFeedback): Markup =>
  markup`<tr><td class="number">${number}</td><td>${title}</td><td class="${verdict}">${outcome}</td><td class="number">${pointsText(score, points)}</td></tr>\n`;

function listing(lines: string[], remarks: Remark[]): Markup {
  const byLine = groupBy(remarks, ({ finding }) => String(finding.lines?.[0]));
  const involved = new Set(remarks.flatMap(({ finding }) => finding.lines ?? []));
  const rows = lines.map((text, index) => {
    const notes = byLine.get(String(index + 1))?.map(noteOn);
    return markup`<tr class="${involved.has(index + 1) && 'marked'}"><td class="number">${index + 1}</td><td>${text}</td></tr>${notes && markup`<tr><td></td><td>${notes}</td></tr>`}\n`;
  });
  return markup`<h2>Your source</h2><table class="source">${rows}</table>`;
}

async function feedbackPage(report: ClassReport, graded: Graded): Promise<string> {
  const { assignment } = report;
  const source = await graded.solution().then(
    ({ kernel }) => kernel.source,
    () => undefined,
  );
  const lines = source?.trimEnd().split(/\r\n?|\n/) ?? [];
  const marks = marksOf(assignment, graded.results);
  const cases = marks.map((mark) => feedbackOn(mark));
  const remarks = remarksIn(cases);
  const general = remarks.filter(({ finding }) => (finding.lines?.[0] ?? Infinity) > lines.length);
  const title = `${assignment.title}: ${graded.student.name}`;
  const body = markup`${STYLE}<h1>${title}</h1>
<p><b>${pointsText(scoreOf(marks), assignment.maxScore)} points</b> for ${graded.file.split(/[\\/]/).at(-1)}</p>
<p class="muted">${methodOf(report, graded.results)}</p>
<h2>Cases</h2>
<table>${cases.map(caseRow)}</table>
${general.length > 0 && markup`<h2>Findings</h2>${general.map(noteOn)}`}
${source !== undefined && listing(lines, remarks)}`;
  return pageOf(title, body);
}

/** One for each student, made only when it is asked for. No two have one name, in any letter case. */
export async function* feedbackPages(
  report: ClassReport,
): AsyncGenerator<{ name: string; html: string }> {
  const taken = new Set<string>();
  for (const graded of report.graded) {
    if (!graded.counts || isUnfinished(marksOf(report.assignment, graded.results))) continue;
    const { name: student, id = '' } = graded.student;
    const stem = fileName(`${student} ${id}`, '');
    let name = `${stem}html`;
    for (let next = 2; taken.has(name.toLowerCase()); next++) name = `${stem}${next}.html`;
    taken.add(name.toLowerCase());
    yield { name, html: await feedbackPage(report, graded) };
  }
}
