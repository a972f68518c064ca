/** From which size the GPU wins: at all, or the textbook's way beside the best way. */
import { leastBy } from '../../base/collections';
import { count } from '../../base/format';
import { breakEven, isBehind } from '../../measuring/speedup';
import type { Comparison } from '../../measuring/statistics';
import { describeWay, hasQuickerCopies, isTextbookWay } from '../../model/copies';
import type { TimedRun } from '../../model/run';

export interface SizePoint {
  size: number;
  run: TimedRun;
  comparison: Comparison;
}

export interface Outcome {
  /** A sentence's end, such as "wins from n = 512 (tuned)". */
  text: string;
  marks: { size: number; label: string }[];
}

const lastSpeedup = (points: SizePoint[]): number => points.at(-1)?.comparison.speedup ?? 0;

/** The line that wins first. Among equals, or if none wins, the one that ends highest. */
export const bestLine = (lines: SizePoint[][]): SizePoint[] | undefined =>
  leastBy(
    [...lines].sort((a, b) => lastSpeedup(b) - lastSpeedup(a)),
    (points) => breakEven(points)?.size ?? Number.MAX_VALUE,
  );

/** `name` is that of the size. Lines that never win say how far they were followed. */
export function outcomeOf(
  lines: SizePoint[][],
  name: string,
  label = 'break-even',
  describe = (run: TimedRun) => run.variant,
): Outcome {
  const even = breakEven(bestLine(lines) ?? []);
  if (even) {
    const sure = even.comparison.verdict === 'faster' ? '' : ', on few samples';
    return {
      text: `wins from ${name} = ${count(even.size)} (${describe(even.run)}${sure})`,
      marks: [{ size: even.size, label }],
    };
  }
  const ends = lines.flatMap((points) => points.at(-1) ?? []);
  const largest = `${name} = ${count(Math.max(...ends.map(({ size }) => size)))}, the largest size compared`;
  const isAllBehind = ends.every(({ comparison }) => isBehind(comparison));
  return { text: `is ${isAllBehind ? 'not ahead' : 'too close to call'} at ${largest}`, marks: [] };
}

/** The same for times from end to end, with its subject. It tells both ways if both were measured. */
export function outcomeWithCopies(lines: SizePoint[][], name: string): Outcome {
  const textbookLines = lines.filter((points) => points.every(({ run }) => isTextbookWay(run)));
  if (textbookLines.length === 0 || !lines.flat().some(({ run }) => hasQuickerCopies(run))) {
    const { text, marks } = outcomeOf(lines, name);
    return { text: `it ${text}`, marks };
  }
  const textbook = outcomeOf(textbookLines, name, "textbook's way", describeWay);
  const best = outcomeOf(lines, name, 'best way', describeWay);
  if (best.marks.length === 0) return { text: `even the best way here ${best.text}`, marks: [] };
  if (textbook.marks[0]?.size === best.marks[0]?.size) {
    const { text, marks } = outcomeOf(textbookLines, name);
    return { text: `the textbook's way ${text}, and quicker copies win no sooner`, marks };
  }
  return {
    text: `the textbook's way ${textbook.text}, and the best way here ${best.text}`,
    marks: [...best.marks, ...textbook.marks],
  };
}
