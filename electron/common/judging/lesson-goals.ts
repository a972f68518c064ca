/** What a lesson asks of an answer, and which of that the answer's runs have met. */
import { sum } from '../base/collections';
import { quoted } from '../base/errors';
import { count } from '../base/format';
import { describeSize } from '../model/describe';
import {
  casesOf,
  COUNTED_COSTS,
  isOnProgram,
  type CountedCost,
  type Lesson,
} from '../model/problems/lesson';
import type { Problem } from '../model/problems/problem';
import { readParams } from '../model/problems/read-params';
import type { ProgramRun } from '../model/program-run';
import type { Finding, Run } from '../model/run';
import { isError } from './allowing';

export type LessonRun = Run | ProgramRun;

export interface Goal {
  text: string;
  /** It is `open` while nothing can be said, as of the cost of a kernel that does not compile. */
  state: 'met' | 'missed' | 'open';
  /** Why it is missed, the cause before its effects. */
  reasons: Finding[];
}

const open = (text: string): Goal => ({ text, state: 'open', reasons: [] });

const judged = (text: string, reasons: Finding[]): Goal => ({
  text,
  state: reasons.length > 0 ? 'missed' : 'met',
  reasons,
});

const shortfall = (code: Finding['code'], message: string): Finding[] => [
  { code, severity: 'warning', message },
];

function rightGoal(text: string, run?: LessonRun): Goal {
  if (!run) return open(text);
  if (run.status === 'ok') return judged(text, []);
  const mistakes = run.findings.filter(isError);
  return { text, state: 'missed', reasons: mistakes.length > 0 ? mistakes : run.findings };
}

function printsGoal(wanted: string, run?: LessonRun): Goal {
  const text = `Prints ${quoted(wanted)}`;
  if (!run || !('program' in run) || run.program.exitCode === null) return open(text);
  const isPrinted = run.program.stdout.includes(wanted);
  const message = `The program did not print ${quoted(wanted)}.`;
  return judged(text, isPrinted ? [] : shortfall('not-printed', message));
}

/** For a code that would mean nothing to someone who has yet to meet it. */
const PLAINER_GOALS = new Map([['same-value-race', 'No cell has two writers']]);

/** A wrong kernel may be spared some advice only because it leaves work undone. */
function forbidGoal(code: string, runs: LessonRun[], isRight: boolean): Goal {
  const text = PLAINER_GOALS.get(code) ?? `No ${code.replaceAll('-', ' ')}`;
  const found = runs.flatMap(({ findings }) => findings.filter((each) => each.code === code));
  return found.length > 0 || isRight ? judged(text, found) : open(text);
}

function costGoal(cost: CountedCost, most: number, run?: LessonRun): Goal {
  const text = `At most ${count(most)} ${cost}`;
  if (run?.status !== 'ok' || !run.costs) return open(text);
  if (run.findings.some(({ code }) => code === 'partial-replay')) {
    const why = `The launch is too large for the ${cost} of all its blocks to be counted.`;
    return judged(text, shortfall('too-costly', why));
  }
  const spent = sum(run.costs.map((line) => line[cost]));
  const message = `The result is right, but it takes ${count(spent)} ${cost}, and ${count(most)} are enough.`;
  return judged(
    `${text}: yours takes ${count(spent)}`,
    spent > most ? shortfall('too-costly', message) : [],
  );
}

/** `runs` has one for each case that has been tried, in their order, or else the program's. */
export function goalsOf(problem: Problem, lesson: Lesson, runs: LessonRun[] = []): Goal[] {
  const { prints = [], forbid = [], atMost = {} } = lesson;
  const right = isOnProgram(lesson)
    ? [rightGoal('Runs without a mistake', runs[0])]
    : casesOf(lesson).map(({ name, params }, index) =>
        rightGoal(
          name ?? `Right at ${describeSize(problem, readParams(problem, params))}`,
          runs[index],
        ),
      );
  const isRight = right.every(({ state }) => state === 'met');
  return [
    ...right,
    ...prints.map((wanted) => printsGoal(wanted, runs[0])),
    ...forbid.map((code) => forbidGoal(code, runs, isRight)),
    ...COUNTED_COSTS.flatMap((cost) => {
      const most = atMost[cost];
      return most === undefined ? [] : costGoal(cost, most, runs[0]);
    }),
  ];
}

export const areMet = (goals: Goal[]): boolean => goals.every(({ state }) => state === 'met');

export const reasonsOf = (goals: Goal[]): Finding[] => goals.flatMap(({ reasons }) => reasons);
