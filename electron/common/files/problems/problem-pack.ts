/** A problem as one file to hand out: its problem.json, with its other files inside. */
import { sum } from '../../base/collections';
import type { Problem } from '../../model/problems/problem';
import { InputError } from '../../base/errors';
import { bytes } from '../../base/format';
import type { Params } from '../../base/params/param';
import { problemOf } from '../../model/problems/catalogue';
import {
  MOST_EXPECTED_BYTES,
  REFERENCE_FILE,
  type ExpectedOutput,
  type ProblemData,
  type TestCase,
} from '../../model/problems/definition';
import { answerBytesAt, dataParamsOf } from '../../model/problems/expected-outputs';
import { REFERENCE } from '../../model/problems/from-definition';
import { readParams } from '../../model/problems/read-params';
import { readProblemData, withoutHiddenCases } from '../../model/problems/read-problem';
import { kindOf, requireKind } from '../header';
import { readJson } from '../json';
import { casesOf, isOnProgram } from '../../model/problems/lesson';

export function packedProblemFrom(json: unknown): ProblemData {
  requireKind(json, 'problem');
  if (!('files' in (json as object)))
    throw new InputError(
      'This is only the problem.json of a problem. Open its whole folder, or make one file of that with "warpscope problem pack".',
    );
  const data = readProblemData(json);
  if (!data.files?.[REFERENCE_FILE] && !data.expected?.length)
    throw new InputError(`It has neither a ${REFERENCE_FILE} nor expected outputs.`);
  return data;
}

/** Whether a file says that it is a problem, be it sound or not. */
export function holdsProblem(data: Uint8Array): boolean {
  try {
    return readJson('', data, (json) => kindOf(json)) === 'problem';
  } catch {
    return false;
  }
}

/** Only a pack has stored outputs, so such a one is known without its listing. */
export const isFromPack = (problem?: ProblemData, listed?: { packed?: boolean }): boolean =>
  Boolean(listed?.packed) || problem?.expected !== undefined;

export interface PackChoices {
  /** Its further kernels and its lessons' solutions stay behind unless this is set. */
  withKernels?: boolean;
  withLessonSolutions?: boolean;
  /** Gives the reference's output at some parameters. With it, the reference stays behind. */
  answerAt?: (params: Params) => Promise<string>;
}

/** Where outputs are stored: at each case, a lesson's too, and at the defaults if those fit. */
function pointsToStore(problem: Problem): Params[] {
  const onKernels = (problem.data.lessons ?? []).filter((lesson) => !isOnProgram(lesson));
  const cases = [...problem.cases, ...onKernels.flatMap(casesOf)];
  const pointsAt = (given: TestCase[]): Params[] => {
    const all = given.map(({ params = {} }) => dataParamsOf(problem, readParams(problem, params)));
    return [...new Map(all.map((params) => [JSON.stringify(params), params])).values()];
  };
  const sizeOf = (points: Params[]) => sum(points.map((at) => answerBytesAt(problem, at)));
  const withDefaults = pointsAt([{}, ...cases]);
  const points =
    sizeOf(withDefaults) > MOST_EXPECTED_BYTES && cases.length > 0 ? pointsAt(cases) : withDefaults;
  if (sizeOf(points) <= MOST_EXPECTED_BYTES) return points;
  throw new InputError(
    `The outputs of its cases take ${bytes(sizeOf(points))}, and a packed problem holds ${bytes(MOST_EXPECTED_BYTES, 'round')} of them. Make the large cases smaller, or hidden.`,
  );
}

export async function packProblem(
  whole: ProblemData,
  { withKernels, withLessonSolutions = withKernels, answerAt }: PackChoices,
): Promise<ProblemData> {
  const kernels = withKernels ? whole.kernels : undefined;
  const variants = [...(answerAt ? [] : [REFERENCE]), ...(kernels ?? []).map(({ name }) => name)];
  const isPacked = (file: string): boolean =>
    file === REFERENCE_FILE ? !answerAt : Boolean(withKernels) || !file.startsWith('kernels/');
  const pack: ProblemData = {
    ...whole,
    $schema: undefined,
    kernels,
    baseline: variants.find((name) => name === whole.baseline),
    cases: withoutHiddenCases(whole).cases?.map(({ speed, ...rest }) =>
      speed && variants.includes(speed.variant) ? { ...rest, speed } : rest,
    ),
    files: Object.fromEntries(Object.entries(whole.files ?? {}).filter(([file]) => isPacked(file))),
    lessons: whole.lessons?.map((lesson) =>
      withLessonSolutions ? lesson : { ...lesson, solution: undefined },
    ),
  };
  if (!answerAt) return pack;
  const expected: ExpectedOutput[] = [];
  for (const params of pointsToStore(problemOf({ experiment: pack.name, problem: pack })))
    expected.push({ params, base64: await answerAt(params) });
  return { ...pack, expected };
}
