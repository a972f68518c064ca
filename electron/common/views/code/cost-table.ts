/** A replay's counts for each line, for a report. */
import { markup, type Markup } from '../exports/markup';
import { count } from '../../base/format';
import type { LineCost } from '../../model/replay';
import { placeText } from '../programs/words';

const HEADINGS: Record<Exclude<keyof LineCost, 'file' | 'line'>, string> = {
  instructions: 'Instructions',
  sectors: 'Sectors',
  idealSectors: 'Least sectors',
  wavefronts: 'Wavefronts',
  idealWavefronts: 'Least wavefronts',
};
const FIELDS = Object.keys(HEADINGS) as (keyof typeof HEADINGS)[];

export const costTable = (costs: LineCost[]): Markup =>
  markup`<p class="muted">Counts from a replay, not times, summed over the warps that it analysed. A sector is 32 bytes of global memory, and a wavefront is one turn of shared memory's banks.</p>
<table>
<tr><th class="number">Line</th>${FIELDS.map((field) => markup`<th class="number">${HEADINGS[field]}</th>`)}</tr>
${costs.map((cost) => markup`<tr><td class="number">${placeText(cost)}</td>${FIELDS.map((field) => markup`<td class="number">${count(cost[field])}</td>`)}</tr>\n`)}
</table>`;
