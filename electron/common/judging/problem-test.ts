/** Whether a problem is fit to hand out: the requests that find out, and what their runs mean. */
import { unique } from '../base/collections';
import { list } from '../base/format';
import { problemOf, type OnProblem } from '../model/problems/catalogue';
import { REFERENCE_FILE, STARTER_FILE, type TestCase } from '../model/problems/definition';
import { REFERENCE } from '../model/problems/from-definition';
import { readRequest } from '../model/request';
import type { Request } from '../model/request-schema';
import type { Run } from '../model/run';
import { CUSTOM, isOwnRun } from '../model/source/own-kernel';

export interface ProblemCheck {
  verdict: 'ok' | 'fault' | 'note';
  text: string;
  /** The run that shows the fault. */
  shownBy?: { request: Request; run: Run };
}

export interface TriedCase {
  request: Request;
  runs: Run[];
}

/** One for each case, or for the defaults if there is none. The starter stands in for a solution. */
export function problemTestRequests(on: OnProblem): Request[] {
  const { cases, files, textbookKernels } = problemOf(on);
  const source = files[STARTER_FILE];
  const variants = [REFERENCE, ...textbookKernels.map(({ name }) => name)];
  return (cases.length > 0 ? cases : [{}]).map(({ params }) =>
    readRequest({
      ...on,
      params,
      variants: source === undefined ? variants : [...variants, CUSTOM],
      kernel: source === undefined ? undefined : { source },
    }),
  );
}

const casesNamed = (indices: number[]): string =>
  `case${indices.length > 1 ? 's' : ''} ${list(indices.map((index) => String(index + 1)))}`;

const runsOf = (tried: TriedCase[], variant: string) =>
  tried.flatMap(({ request, runs }, index) =>
    runs.filter((run) => run.variant === variant).map((run) => ({ request, run, index })),
  );

function rightKernelCheck(tried: TriedCase[], variant: string, file: string): ProblemCheck {
  const bad = runsOf(tried, variant).filter(({ run }) => run.status !== 'ok');
  const [first] = bad;
  if (!first) return { verdict: 'ok', text: `${file} is right and free of hazards on every case.` };
  const where = casesNamed(bad.map(({ index }) => index));
  return { verdict: 'fault', text: `${file} is not ok on ${where}.`, shownBy: first };
}

function starterChecks(tried: TriedCase[]): ProblemCheck[] {
  const runs = runsOf(tried, CUSTOM);
  if (runs.length === 0)
    return [{ verdict: 'fault', text: `There is no ${STARTER_FILE} for students to begin with.` }];
  const broken = runs.find(
    ({ run }) =>
      run.status === 'unavailable' || run.findings.some(({ code }) => code === 'compile-error'),
  );
  if (broken)
    return [{ verdict: 'fault', text: `${STARTER_FILE} does not compile.`, shownBy: broken }];
  const passed = runs.filter(({ run }) => run.status === 'ok').map(({ index }) => index);
  if (passed.length === runs.length)
    return [{ verdict: 'fault', text: `${STARTER_FILE} already passes every case.` }];
  const fine: ProblemCheck = {
    verdict: 'ok',
    text: `${STARTER_FILE} compiles, and does not pass.`,
  };
  if (passed.length === 0) return [fine];
  const text = `An untouched ${STARTER_FILE} would earn the points of ${casesNamed(passed)}.`;
  return [fine, { verdict: 'note', text }];
}

/** Only a note: a teacher may well ask for more than the plainest kernel gives. */
function forbidChecks(cases: TestCase[], tried: TriedCase[]): ProblemCheck[] {
  return cases.flatMap(({ forbid = [] }, index): ProblemCheck[] => {
    const right = tried[index]?.runs.filter((run) => !isOwnRun(run) && run.status === 'ok');
    const met = (right ?? []).map(({ findings }) =>
      forbid.filter((code) => findings.some((each) => each.code === code)),
    );
    if (met.length === 0 || met.some(({ length }) => length === 0)) return [];
    const text = `No kernel of this folder earns ${casesNamed([index])}, which forbids ${list(unique(met.flat()))}. Put one that does into kernels/, to show that it can be earned.`;
    return [{ verdict: 'note', text }];
  });
}

export function problemChecks(on: OnProblem, tried: TriedCase[]): ProblemCheck[] {
  const { cases, files, textbookKernels } = problemOf(on);
  const notes = [
    cases.length === 0 && 'It has no "cases", so only its defaults were tried.',
    !files['statement.md']?.trim() && 'There is no statement.md to tell students the task.',
  ].flatMap((text): ProblemCheck[] => (text ? [{ verdict: 'note', text }] : []));
  const reference = rightKernelCheck(tried, REFERENCE, REFERENCE_FILE);
  // Without a sound reference, nothing can be said of the others.
  if (reference.verdict === 'fault') return [reference, ...notes];
  return [
    reference,
    ...textbookKernels.map(({ name }) => rightKernelCheck(tried, name, `kernels/${name}.cu`)),
    ...forbidChecks(cases, tried),
    ...starterChecks(tried),
    ...notes,
  ];
}
