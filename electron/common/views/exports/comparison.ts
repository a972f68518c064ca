/** Two snapshots side by side, as a table, a chart or a report. */
import { provenance } from '../charts/figure';
import { overlayFigure } from '../charts/overlay';
import { compareSnapshots, type RunPair } from '../tables/compare';
import {
  changesOf,
  newlyWrong,
  NOISE_NOTE,
  NOTHING_TO_PAIR,
  pairTablesOf,
  someOf,
  type PairTable,
} from '../tables/compare-table';
import { InputError } from '../../base/errors';
import type { Snapshot } from '../../files/snapshot';
import { countColumns, csvOf } from './csv';
import { nameOf } from './file-name';
import { markup, type Markup } from './markup';
import { figurePicture, svgOf } from './pictures';
import { type Picture } from '../pictures/picture';
import { pageOf } from './report';

export function comparisonCsv(baseline: Snapshot, subject: Snapshot): string {
  const { pairs } = compareSnapshots(baseline, subject);
  if (pairs.length === 0) throw new InputError(NOTHING_TO_PAIR);
  const timeColumns = (prefix: string, by: RunPair['kernelMs']) => ({
    [`baseline_${prefix}_ms`]: by?.baseline,
    [`${prefix}_ms`]: by?.subject,
    [`${prefix}_speedup`]: by?.speedup,
    [`${prefix}_verdict`]: by?.verdict,
  });
  return csvOf(
    pairs.map((pair) => ({
      run: pair.name,
      variant: pair.variant,
      baseline_status: pair.status.baseline,
      status: pair.status.subject,
      became_wrong: pair.becameWrong,
      ...timeColumns('kernel', pair.kernelMs),
      ...timeColumns('end_to_end', pair.endToEndMs),
      changed: changesOf(pair),
      baseline_source: provenance(baseline),
      source: provenance(subject),
      ...countColumns(pair.counts?.baseline, 'baseline_'),
      ...countColumns(pair.counts?.subject),
      advice_gone: pair.advice?.gone.join(' '),
      advice_new: pair.advice?.added.join(' '),
    })),
  );
}

/** Undefined if no pair has times. Its caption says where the baseline came from. */
export function comparisonPicture(baseline: Snapshot, subject: Snapshot): Picture | undefined {
  const comparison = compareSnapshots(baseline, subject);
  const figure = overlayFigure(comparison);
  if (!figure) return undefined;
  const caption = [
    figure.caption,
    newlyWrong(comparison),
    `Baseline: ${nameOf(baseline)}. ${provenance(baseline)}.`,
  ]
    .filter(Boolean)
    .join(' ');
  return figurePicture('compare', { ...figure, caption });
}

function pairsTable({ pairs, columns, note }: PairTable): Markup {
  return markup`<table>
<tr>${columns.map(({ heading, numeric }) => markup`<th class="${numeric && 'number'}">${heading}</th>`)}</tr>
${pairs.map((pair) => markup`<tr class="${pair.becameWrong && 'wrong'}">${columns.map(({ cell, numeric }) => markup`<td class="${numeric && 'number'}">${cell(pair)}</td>`)}</tr>\n`)}
</table>${note && markup`<p class="muted">${note}</p>`}`;
}

export function comparisonReport(baseline: Snapshot, subject: Snapshot): string {
  const comparison = compareSnapshots(baseline, subject);
  const { pairs, unpaired, machine } = comparison;
  const [alarm, picture] = [newlyWrong(comparison), comparisonPicture(baseline, subject)];
  const onlyIn = (where: string, names: string[]) =>
    names.length > 0 && markup`<p class="muted">Only in ${where}: ${someOf(names)}.</p>`;
  const differences = markup`<table>
<tr><th>They differ in</th><th>Baseline</th><th>Now</th></tr>
${machine.map((each) => markup`<tr><td>${each.what}</td><td>${each.baseline}</td><td>${each.subject}</td></tr>\n`)}
</table>`;
  const title = `${nameOf(subject)}, against a baseline`;
  return pageOf(
    title,
    markup`<h1>${title}</h1>
<dl class="muted"><dt>Now</dt><dd>${provenance(subject)}</dd><dt>Baseline</dt><dd>${nameOf(baseline)}. ${provenance(baseline)}</dd></dl>
${alarm && markup`<p class="error"><b>${alarm}</b></p>`}
<h2>Runs</h2>
${pairs.length > 0 ? pairTablesOf(pairs).map(pairsTable) : markup`<p>${NOTHING_TO_PAIR}</p>`}
${onlyIn('the baseline', unpaired.baseline)}${onlyIn('this result', unpaired.subject)}
${picture && markup`<p class="muted">${NOISE_NOTE}</p><figure>${svgOf(picture, subject)}</figure>`}
<h2>Machines</h2>
${machine.length > 0 ? differences : markup`<p>The machines are alike.</p>`}`,
  );
}
