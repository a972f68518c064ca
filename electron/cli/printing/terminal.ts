/** Results go to stdout. Progress and messages go to stderr. */
import stringWidth from 'fast-string-width';
import { createColors } from 'picocolors';
import { oneLine, withoutControls } from '#common/base/text';
import { output } from './output';

export { output };

const wantsColour = (stream: NodeJS.WriteStream): boolean =>
  stream.isTTY === true && stream.hasColors();
export const colours = createColors(wantsColour(process.stdout));

/** Text from a file goes through `oneLine` or `withoutControls` first, and is coloured after that. */
export const print = (text = ''): void => output(`${text}\n`);
export const tell = (text: string): void => void process.stderr.write(`${withoutControls(text)}\n`);

/** A longer cell sticks out, and does not push the whole column wider. */
const WIDEST_COLUMN = 200;

/** A line for each row. `right` says which columns hold numbers. */
export function table(rows: string[][], head: string[] = [], right: boolean[] = []): string {
  const headings = head.map((heading) => colours.dim(oneLine(heading)));
  const cells = (head.length > 0 ? [headings, ...rows] : rows).map((row) =>
    row.map((cell) => {
      const text = cell.replace(/[\t\n\r]+/g, ' ');
      return { text, width: stringWidth(text) };
    }),
  );
  const widths: number[] = [];
  for (const row of cells)
    for (const [column, { width }] of row.entries())
      widths[column] = Math.max(widths[column] ?? 0, width > WIDEST_COLUMN ? 0 : width);
  const lineOf = (row: (typeof cells)[number]) =>
    row.map(({ text, width }, column) => {
      const gap = ' '.repeat(Math.max(0, (widths[column] ?? 0) - width));
      return right[column] ? gap + text : text + gap;
    });
  return cells.map((row) => lineOf(row).join('  ').trimEnd()).join('\n');
}

export const indented = (text: string): string => text.replace(/^/gm, '  ');

const BAR_CELLS = 20;

/** One line that redraws itself. It shows only on a terminal. */
export const progressBar = {
  /** While another program, such as ssh, may be asking something on that line. */
  isHidden: false,
  show(share: number, label: string): void {
    const bar = '█'.repeat(Math.round(share * BAR_CELLS)).padEnd(BAR_CELLS, '░');
    this.say(`${bar} ${String(Math.round(share * 100)).padStart(3)}%  ${label}`);
  },
  say(text: string): void {
    if (!process.stderr.isTTY || this.isHidden) return;
    const line = oneLine(text);
    process.stderr.write(`\r${line.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
  },
  clear(): void {
    if (process.stderr.isTTY && !this.isHidden) process.stderr.write('\r\x1b[K');
  },
};

/** A finding's code, as it stands after its message. */
export const codeTag = (code: string): string => colours.dim(`[${oneLine(code)}]`);
