/** A checked program as one HTML file, and as a table of its findings. */
import { range } from '../../base/collections';
import { bytes } from '../../base/format';
import type { ProgramSnapshot } from '../../files/program-snapshot';
import { machineFacts } from '../../model/describe';
import { describeProgram } from '../../model/program';
import { rowsOf, type ProgramBuffer } from '../../model/program-run';
import type { Finding } from '../../model/run';
import { isExact, unpackTile } from '../../model/tile';
import { costTable } from '../code/cost-table';
import { csvOf } from '../exports/csv';
import { heatmapSvg } from '../exports/heatmap-svg';
import { markup, type Markup } from '../exports/markup';
import { svgWith } from '../exports/pictures';
import { definitions, pageOf } from '../exports/report';
import { scaleOf } from '../pictures/layers';
import type { Picture } from '../pictures/picture';
import {
  caveats,
  launchRows,
  launchText,
  placeText,
  sourceOf,
  stepText,
  verdictText,
} from './words';
import { endingWith } from './moments';

export function bufferPicture(buffer: ProgramBuffer): Picture | undefined {
  const { name, bytes: size, layout, picture } = buffer;
  if (!picture) return undefined;
  const tile = endingWith(buffer, layout, unpackTile(picture.tile));
  const region = { row: 0, col: 0, rows: rowsOf(size, layout), cols: layout.cols };
  return {
    id: name,
    title: `${name} after launch ${picture.afterLaunch}`,
    caption: `${bytes(size)}, read as ${layout.type} in rows of ${layout.cols}.${isExact(tile.window) ? '' : ' This is an overview.'}`,
    draw: (canvas) => heatmapSvg(tile, scaleOf(tile, 'value', {}), region, canvas),
  };
}

const table = (headings: string[], rows: string[][]): Markup => markup`<table>
<tr>${headings.map((heading) => markup`<th>${heading}</th>`)}</tr>
${rows.map((row) => markup`<tr>${row.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`)}</table>`;

const listing = (text: string): Markup => markup`<pre><code>${text}</code></pre>`;

function numbered(source: string, lines?: number[]): string {
  const texts = source.trimEnd().split('\n');
  const shown = lines
    ? [...lines].sort((a, b) => a - b)
    : range(texts.length).map((index) => index + 1);
  return shown.map((line) => `${String(line).padStart(4)}  ${texts[line - 1] ?? ''}`).join('\n');
}

const findingItem = (snapshot: ProgramSnapshot, finding: Finding): Markup =>
  markup`<li><span class="${finding.severity}">${finding.file && `${finding.file}: `}${finding.message}</span>${finding.lines && listing(numbered(sourceOf(snapshot, finding), finding.lines))}</li>`;

export function programReport(snapshot: ProgramSnapshot): string {
  const {
    request: { program },
    runs: [run],
    title,
    notes,
    app,
    createdAt,
    machine,
  } = snapshot;
  const { program: story, findings, costs, status } = run;
  const name = title || describeProgram(program);
  const section = (heading: string, isWanted: unknown, body: Markup | Markup[]) =>
    Boolean(isWanted) && markup`<h2>${heading}</h2>${body}`;
  const launches = launchRows(story).map(({ launch, times, onGpu }) => [
    placeText(launch),
    launchText(launch),
    times,
    launch.status,
    onGpu,
  ]);
  const pictures = story.buffers.flatMap((buffer) => bufferPicture(buffer) ?? []);
  const body = markup`<h1>${name}</h1>
<p class="muted">${title && `${describeProgram(program)}. `}Replayed on the emulator, ${createdAt.slice(0, 10)}, with ${app.name} ${app.version}.</p>
${notes && markup`<p class="notes">${notes}</p>`}
<p class="${status}"><b>${status}</b>: ${verdictText(run)}.</p>
${section('Findings', findings.length, markup`<ul>${findings.map((finding) => findingItem(snapshot, finding))}</ul>`)}
${section('Output', story.stdout, listing(story.stdout))}
${section('Standard error', story.stderr, listing(story.stderr))}
${caveats(story).map((caveat) => markup`<p class="muted">${caveat}</p>`)}
${section('Output on the GPU', story.onGpu?.stdout, listing(story.onGpu?.stdout ?? ''))}
${section('Launches', launches.length, table(['Line', 'Launch', 'Times', 'Status', story.onGpu ? 'On the GPU' : ''], launches))}
${section(
  'Timeline',
  story.timeline.length,
  table(
    ['Line', 'Step'],
    story.timeline.map((step) => [placeText(step), stepText(story, step)]),
  ),
)}
${section(
  'Buffers',
  pictures.length,
  pictures.map((picture) => markup`<figure>${svgWith(picture, [])}</figure>\n`),
)}
${section('Costs by line', costs.length, costTable(costs))}
${program.files.map((file) => section(file.name, true, listing(numbered(file.text))))}
${section('Machine', true, definitions(machineFacts(machine)))}`;
  return pageOf(name, body);
}

export const findingsCsv = ({ request, runs: [{ findings }] }: ProgramSnapshot): string =>
  csvOf(
    findings.map(({ file = request.program.units[0], lines, severity, code, message }) => ({
      file,
      line: lines?.[0],
      severity,
      code,
      message,
    })),
  );
