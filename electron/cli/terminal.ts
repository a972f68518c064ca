/** Results go to stdout. Progress and messages go to stderr. */
import Table from 'cli-table3';
import { createColors } from 'picocolors';

const wantsColour = (stream: NodeJS.WriteStream): boolean =>
  stream.isTTY === true && stream.hasColors();
export const colours = createColors(wantsColour(process.stdout));

/** Text from a file could otherwise move the cursor or retitle the terminal. */
export const tame = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, ' ');

export const print = (text = ''): void => void process.stdout.write(`${text}\n`);
export const tell = (text: string): void => void process.stderr.write(`${tame(text)}\n`);

const NO_LINES = Object.fromEntries(
  [
    'top',
    'top-mid',
    'top-left',
    'top-right',
    'bottom',
    'bottom-mid',
    'bottom-left',
    'bottom-right',
    'left',
    'left-mid',
    'mid',
    'mid-mid',
    'right',
    'right-mid',
  ].map((name) => [name, '']),
);

export function table(rows: string[][], head: string[] = [], right: boolean[] = []): string {
  const layout = new Table({
    head: head.map((heading) => colours.dim(heading)),
    colAligns: right.map((isRight) => (isRight ? 'right' : 'left')),
    chars: { ...NO_LINES, middle: '  ' },
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0 },
  });
  layout.push(...rows);
  return layout.toString().replace(/ +$/gm, '');
}

export const indented = (text: string): string => text.replace(/^/gm, '  ');

const BAR_CELLS = 20;

/** One line that redraws itself. It shows only on a terminal. */
export const progressBar = {
  show(share: number, label: string): void {
    if (!process.stderr.isTTY) return;
    const bar = '█'.repeat(Math.round(share * BAR_CELLS)).padEnd(BAR_CELLS, '░');
    const line = `${bar} ${String(Math.round(share * 100)).padStart(3)}%  ${tame(label)}`;
    process.stderr.write(`\r${line.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
  },
  clear(): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  },
};
