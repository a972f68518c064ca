/** Grades all that was handed in. Nothing that one submission does can end it. */
import { range } from '../base/collections';
import { messageOf } from '../base/errors';
import type { Pair } from '../base/params/param';
import { serialQueue } from '../base/queue';
import type { CaseResult, GradingProgress } from '../files/grading-progress';
import { problemOf, type OnProblem } from '../model/problems/catalogue';
import type { RunOptions } from '../model/request-schema';
import { APP } from '../protocol/session';
import { assignmentOf, freshSeed, jobFor, type Solution } from './assignment';
import type { HandedIn } from './handed-in';
import { isMishap } from './marks';
import type { ClassReport } from './report';
import { digestOf } from './solution-file';
import type { Student } from './students';
import { sortOut, type Submission } from './submissions';
import { conditionsFor, quietly, testSolution, type Grader, type Testing } from './test-solution';

export interface ClassOrder {
  on: OnProblem;
  files: HandedIn[];
  /** What the user chose, such as a folder's name. A grading of the same goes on where it stopped. */
  chosen: string[];
  options: RunOptions;
  /** To repeat an earlier grading. */
  seed?: string;
  /** For the solutions that bring none. */
  block?: Pair;
  /** Whose all the files are, if they are one person's. */
  owner?: Student;
  /** How many jobs the lab can run at once, if more than one. */
  engines?: number;
}

export interface ClassWatcher {
  signal: AbortSignal;
  /** `done` counts submissions, and grows with each case. */
  onProgress?: (done: number, total: number) => void;
  onNews?: (news: string) => void;
}

const unreadable = (error: unknown): CaseResult => ({
  status: 'refused',
  findings: [{ code: 'unreadable', severity: 'error', message: messageOf(error) }],
});

/** Tests each different solution once, and compiles the next while one runs. */
function solutionTester(
  testing: Testing,
  earlier: GradingProgress['tested'],
  keep: (digest: string, results: CaseResult[]) => Promise<void>,
): (solution: Solution, onCase: () => void) => Promise<CaseResult[]> {
  const { grader, assignment, conditions, signal } = testing;
  const known = new Map(earlier.map(({ digest, results }) => [digest, Promise.resolve(results)]));
  // One compiler at a time bounds the memory that a class of exploding templates can take.
  const inTurn = serialQueue();

  async function test(solution: Solution, digest: string, onCase: () => void) {
    const [job] = assignment.cases.map((each) => jobFor(assignment, each, solution, conditions));
    // Whatever goes wrong here goes wrong again in the first case, which reports it.
    if (job) await inTurn(() => grader.compile(job, quietly(signal))).catch(() => undefined);
    const results = await testSolution(testing, solution, onCase);
    if (!results.some(isMishap)) await keep(digest, results);
    return results;
  }

  return (solution, onCase) => {
    const digest = digestOf(solution);
    const results = known.get(digest) ?? test(solution, digest, onCase);
    known.set(digest, results);
    return results;
  };
}

/** After a cancel it answers with what it has, and the same order then goes on from there. */
export async function gradeClass(
  grader: Grader,
  order: ClassOrder,
  { signal, onProgress, onNews }: ClassWatcher,
): Promise<ClassReport> {
  const { on, block } = order;
  const problem = problemOf(on);
  const { submissions, leftOut } = await sortOut(order.files, problem, signal, order.owner);
  const { gpu, threads, ...conditions } = await conditionsFor(grader, on, order.options, signal);

  const id = digestOf([APP.version, problem.data, order.chosen, conditions, gpu?.name]);
  // One person's work is not worth going on with, and each test of it should have a fresh seed.
  let isKept = submissions.length > 1 && !order.owner;
  const ifKept = async <Answer>(work: () => Promise<Answer>): Promise<Answer | undefined> =>
    (isKept ? work() : undefined)?.catch((error: unknown) => {
      if (isKept) onNews?.(`${messageOf(error)} If this grading is stopped, it must start anew.`);
      isKept = false;
      return undefined;
    });
  const found = await ifKept(() => grader.resumeGrading(id, quietly(signal)));
  const seed = order.seed ?? found?.seed ?? freshSeed();
  const earlier = found?.seed === seed ? found.tested : [];
  if (earlier.length > 0)
    onNews?.(`Going on with an interrupted grading, which had got through ${earlier.length}.`);

  // A fault of the problem's own stops every lane.
  const stop = new AbortController();
  const abort = () => stop.abort();
  signal.addEventListener('abort', abort);
  if (signal.aborted) abort();
  const assignment = assignmentOf(on, seed);
  const test = solutionTester(
    { grader, assignment, conditions, signal: stop.signal },
    earlier,
    (digest, results) =>
      ifKept(() =>
        grader.keepGrading({ id, seed, tested: [{ digest, results }] }, quietly(signal)),
      ),
  );

  const cases = assignment.cases.length;
  let casesDone = 0;
  const advance = (by: number) => onProgress?.((casesDone += by) / cases, submissions.length);
  async function resultsOf(submission: Submission): Promise<CaseResult[]> {
    let counted = 0;
    const results = await submission.solution().then(
      (solution) =>
        test({ ...solution, block: solution.block ?? block }, () => (counted++, advance(1))),
      (error: unknown) => range(cases).map(() => unreadable(error)),
    );
    advance(cases - counted);
    return results;
  }

  const graded = submissions.map((each) => ({ ...each, results: [] as CaseResult[] }));
  const waiting = graded.values();
  async function lane(): Promise<void> {
    for (const each of waiting) if (!stop.signal.aborted) each.results = await resultsOf(each);
  }
  advance(0);
  try {
    await Promise.all(range((order.engines ?? 1) + Number(threads > 1)).map(lane));
  } finally {
    abort();
    signal.removeEventListener('abort', abort);
  }
  if (!signal.aborted) await ifKept(() => grader.forgetGrading(id, quietly(signal)));
  return { assignment, gpu: gpu?.name, graded, leftOut, isComplete: !signal.aborted };
}
