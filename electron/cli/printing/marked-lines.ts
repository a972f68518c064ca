/** The source lines of a finding, set out as a compiler sets out those of an error. */
import stringWidth from 'fast-string-width';
import type { Finding } from '#common/model/run';
import { oneLine } from '#common/base/text';
import { colours } from './terminal';
import { coordinates } from '#common/views/code/line-notes';

const MOST_LINES = 6;
const LONGEST_LINE = 160;

export function markedLines(
  source: string,
  { lines = [], threads = [], severity }: Finding,
  launch: { block: number[] } | undefined,
): string[] {
  const texts = source.split(/\r\n?|\n/);
  const shown = [...new Set(lines)]
    .filter((line) => line <= texts.length)
    .slice(0, MOST_LINES)
    .sort((a, b) => a - b);
  const width = String(shown.at(-1)).length;
  const gutter = (label = ''): string => colours.dim(`  ${label.padStart(width)} |`);
  const paint = { error: colours.red, warning: colours.yellow, note: colours.dim }[severity];

  return shown.flatMap((line) => {
    const whole = (texts[line - 1] ?? '').replaceAll('\t', '  ');
    const indent = ' '.repeat(Math.min(whole.length - whole.trimStart().length, LONGEST_LINE / 4));
    const code = oneLine(whole.trim());
    const text = code.length > LONGEST_LINE ? `${code.slice(0, LONGEST_LINE)}…` : code;
    const labels = threads
      .filter((thread) => thread.line === line)
      .map(
        ({ thread, action }) => `thread ${coordinates(thread, launch?.block)} ${oneLine(action)}`,
      );
    const mark = (line === lines[0] ? '^' : '-').repeat(stringWidth(text));
    return [
      `${gutter(String(line))} ${indent}${text}`,
      `${gutter()} ${indent}${paint([mark, labels.join('; ')].join(' ').trimEnd())}`,
    ];
  });
}
