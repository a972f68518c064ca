/** A kernel's source, with its findings under their lines and a cost bar beside each. */
import type { Canvas } from '../charts/figure';
import { range } from '../../base/collections';
import { markup, type Markup } from '../exports/markup';
import { wrapText } from '../exports/wrap-text';
import type { Run } from '../../model/run';
import { costBarsOf, type CostBar } from './cost-bars';
import { badge, box, label, MONO } from './drawing';
import { linesOf } from './follow-lines';
import { notesOf, type LineNote } from './line-notes';

const ROW = 18;
const [LEFT, BAR, RIGHT] = [44, 72, 112];
const CHARACTER = 7.3;
/** Of a longer source, only the lines around those that have most to say are drawn. */
const MOST_LINES = 120;
const CONTEXT = 2;
const MOST_ROWS_A_LINE = 4;
const HANGING_INDENT = 4;

type Row = { note?: LineNote; tone?: LineNote['tone']; number?: number; text: string };

function linesToDraw(total: number, notes: LineNote[], bars: CostBar[]): number[] {
  if (total <= MOST_LINES) return range(total).map((index) => index + 1);
  const kept = new Set<number>();
  for (const { line } of [...notes, ...[...bars].sort((a, b) => b.share - a.share)])
    if (kept.size < MOST_LINES)
      range(2 * CONTEXT + 1).forEach((step) => kept.add(line - CONTEXT + step));
  return [...kept].filter((line) => line >= 1 && line <= total).sort((a, b) => a - b);
}

/** Breaks at a space where it can. The rest is indented, so as not to pass for a line of its own. */
function piecesOf(text: string, columns: number): string[] {
  const pieces: string[] = [];
  let rest = [...text.replaceAll('\t', '  ').trimEnd()];
  const depth = rest.findIndex((character) => character !== ' ');
  const indent = Math.min(depth + HANGING_INDENT, Math.floor(columns / 2));
  while (rest.length > columns && pieces.length < MOST_ROWS_A_LINE - 1) {
    const space = rest.lastIndexOf(' ', columns);
    const end = space > columns / 2 ? space : columns;
    pieces.push(rest.slice(0, end).join(''));
    rest = [...(' '.repeat(indent) + rest.slice(end).join('').trimStart())];
  }
  return [...pieces, rest.slice(0, columns).join('') + (rest.length > columns ? '…' : '')];
}

function rowsOf(source: string, run: Run, width: number): Row[] {
  const [texts, notes] = [linesOf(source.trimEnd()), notesOf(run)];
  const textWidth = Math.max(100, width - LEFT - RIGHT);
  return linesToDraw(texts.length, notes, costBarsOf(run.costs)).flatMap((line, at, drawn) => {
    const here = notes.filter((note) => note.line === line);
    const { tone } = here.find((note) => note.tone === 'bad') ?? here[0] ?? {};
    return [
      ...(line > (drawn[at - 1] ?? 0) + 1 ? [{ text: '…' }] : []),
      ...piecesOf(texts[line - 1] ?? '', Math.floor(textWidth / CHARACTER)).map((text, row) => ({
        text,
        tone,
        ...(row === 0 && { number: line }),
      })),
      ...here.flatMap((note) =>
        wrapText(note.text, textWidth, 12).map((text, row) => ({
          text,
          tone: note.tone,
          note: { ...note, end: row === 0 ? note.end : undefined },
        })),
      ),
    ];
  });
}

export const sourceHeight = (source: string, run: Run, width: number): number =>
  ROW * rowsOf(source, run, width).length;

export function sourceSvg(source: string, run: Run, { theme, width }: Canvas): Markup {
  const bars = new Map(costBarsOf(run.costs).map((bar) => [bar.line, bar]));
  const colourOf = (tone?: LineNote['tone']) => (tone === 'bad' ? theme.bad : theme.warn);
  const barAt = ({ share, excess, factor = '' }: CostBar, top: number) => [
    box(width - RIGHT + 8, top + 6, Math.max(1, BAR * share), 6, theme.muted),
    excess > 0 &&
      box(width - RIGHT + 8 + BAR * (share - excess), top + 6, BAR * excess, 6, theme.warn),
    label(width, top + 13, factor, theme.warn, { anchor: 'end', bold: true }),
  ];
  return markup`${rowsOf(source, run, width).map(({ text, tone, number, note }, index) => {
    const [top, bar] = [index * ROW, number && bars.get(number)];
    return [
      tone &&
        markup`<rect y="${top}" width="${width}" height="${ROW}" fill="${colourOf(tone)}" opacity="0.09"/>`,
      number && label(LEFT - 12, top + 13, number, theme.muted, { anchor: 'end' }),
      note?.end && badge(LEFT + 8, top + 9, note.end, colourOf(note.tone), theme),
      note
        ? label(LEFT + 22, top + 13, text, colourOf(note.tone), { size: 12 })
        : markup`<text x="${LEFT}" y="${top + 13}" font-family="${MONO}" font-size="12" xml:space="preserve" fill="${theme.text}">${text}</text>`,
      bar && barAt(bar, top),
    ];
  })}`;
}
