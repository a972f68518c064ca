/** One HTML file that needs nothing else, and runs no script. */
import { provenance, type Subject } from '../charts/figure';
import { FONT, LIGHT } from '../charts/theme';
import { unique } from '../../base/collections';
import { describeCheck, describeRequest, describeValue, machineFacts } from '../../model/describe';
import { findingsOf } from '../../model/findings';
import { SOURCE_NAME } from '../../compiling/compiler-input';
import type { Layer } from '../pictures/layers';
import { profileTable } from '../tables/profile';
import type { Run } from '../../model/run';
import { isSwept } from '../../model/sweep';
import { columnsOf, showsCounts, type Column } from '../tables/table';
import { COUNTS_NOTE } from '../tables/counts';
import { costTable } from '../code/cost-table';
import { explainedRunOf } from '../code/line-notes';
import { commandLine } from './command-line';
import { nameOf } from './file-name';
import { Markup, markup } from './markup';
import { picturesOf, svgOf } from './pictures';

const STYLE = new Markup(`
body { font: 14px/1.5 ${FONT}; color: ${LIGHT.text}; max-width: 960px; margin: 40px auto; padding: 0 24px; }
h1 { margin-bottom: 0; overflow-wrap: anywhere; }
h2 { margin-top: 32px; font-size: 17px; break-after: avoid; }
table { border-collapse: collapse; width: 100%; font-size: 12px; font-variant-numeric: tabular-nums; }
th, td { text-align: left; padding: 4px 10px 4px 0; border-bottom: 1px solid ${LIGHT.rule}; }
.number { text-align: right; white-space: nowrap; }
.muted, dt { color: ${LIGHT.muted}; }
.error, .wrong, .failed { color: ${LIGHT.bad}; }
.notes, code { white-space: pre-wrap; overflow-wrap: anywhere; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 2px 16px; }
dd, figure { margin: 0; }
figure { break-inside: avoid; }
figure > svg { width: 100%; height: auto; }`);

const METHOD = [
  'Each output was filled with a value that no right answer has, computed once, and checked. Only right runs were timed. A replay runs a kernel on the CPU, and has no time.',
  'After a warm-up, GPU samples were timed with CUDA events, each after flushing the L2 cache, and with the launch latency left outside. End-to-end times are from inputs in host memory to the output there, without allocation.',
  'Runs took turns, sample by sample. Times are medians, and ± is half of their 95% confidence interval. A speedup is marked ≈ where the samples are too few, or too close, to confirm it.',
];

export const definitions = (facts: [string, string][]): Markup =>
  markup`<dl>${facts.map(([term, value]) => markup`<dt>${term}</dt><dd>${value}</dd>`)}</dl>`;

const tableOf = (columns: Column[], runs: Run[]): Markup => markup`<table>
<tr>${columns.map(({ heading, numeric }) => markup`<th class="${numeric && 'number'}">${heading}</th>`)}</tr>
${runs.map((run) => markup`<tr class="${run.status}">${columns.map(({ cell, numeric }) => markup`<td class="${numeric && 'number'}">${cell(run)}</td>`)}</tr>\n`)}
</table>`;

export const pageOf = (title: string, body: Markup): string =>
  markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${STYLE}</style>
</head>
<body>
${body}
</body>
</html>
`.text;

export function reportOf(subject: Subject, layer?: Layer): string {
  const { snapshot, baseline } = subject;
  const { request, runs, machine, notes, app } = snapshot;
  const profile = profileTable(snapshot);
  const findings = findingsOf(runs);
  const costs = explainedRunOf(subject)?.costs;
  const checks = unique(runs.map(describeCheck).filter(Boolean));
  const body = markup`<h1>${nameOf(snapshot)}</h1>
<p class="muted">${snapshot.title && `${describeRequest(request)}. `}${provenance(snapshot)}, with ${app.name} ${app.version}.</p>
${notes && markup`<p class="notes">${notes}</p>`}
<h2>Results</h2>
${tableOf(columnsOf(snapshot, baseline), runs)}${showsCounts(snapshot) && markup`<p class="muted">${COUNTS_NOTE}</p>`}
${profile.runs.length > 0 && markup`<h2>Profile</h2>${tableOf(profile.columns, profile.runs)}`}
${findings.length > 0 && markup`<h2>Findings</h2><ul>${findings.map(({ finding, runs: found }) => markup`<li class="${finding.severity}"><b>${unique(found.map(({ variant }) => variant)).join(', ')}</b>: ${finding.message}</li>`)}</ul>`}
<h2>Charts</h2>
${picturesOf(subject, layer).map((picture) => markup`<figure>${svgOf(picture, snapshot)}</figure>\n`)}
${costs?.length ? markup`<h2>Costs by line</h2>${costTable(costs)}` : ''}
<h2>Request</h2>
${definitions(Object.entries(request.params).map(([name, value]) => [name, isSwept(request, name) ? 'swept' : describeValue(name, value)]))}
<p><code>${commandLine(request)}</code></p>
${request.kernel && markup`<h2>The kernel of custom</h2><p>Save this as <code>${SOURCE_NAME}</code>, which the command above reads.</p><pre><code>${request.kernel.source}</code></pre>`}
<h2>Machine</h2>
${definitions(machineFacts(machine))}
<h2>Method</h2>
${METHOD.map((paragraph) => markup`<p>${paragraph}</p>`)}
${checks.length > 0 && markup`<p>How outputs were verified: ${checks.join('; ')}.</p>`}`;
  return pageOf(nameOf(snapshot), body);
}
