/** The form of `problem.json`. docs/problems.md explains it. */
import { z } from 'zod';
import { CELL_TYPE_NAMES } from './cell-types';
import { lessonsSchema } from './lesson';
import { findingCodes, LONGEST_FILE, slug, words } from './names';

const identifier = z
  .string()
  .regex(/^[A-Za-z]\w{0,39}$/, 'It should be a name as in C++, such as n or rowCount');
const expression = z.union([z.string().max(500), z.number()], {
  error: 'It should be a number, or an expression in quotes such as "2 * n"',
});
const ONE_OR_TWO = 'It should have one or two sides, such as ["n"] or ["rows", "cols"]';
const shape = z.array(expression, ONE_OR_TWO).min(1, ONE_OR_TWO).max(2, ONE_OR_TWO);

const about = {
  label: words.optional(),
  help: words.optional(),
  affects: z.enum(['data', 'gpu']).optional().describe('gpu: the right answer stays the same'),
};

const paramSchema = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.enum(CELL_TYPE_NAMES),
    default: z.number(),
    min: z.number().optional(),
    max: z.number().optional(),
    unit: words.optional().describe('What it counts, in the plural'),
    ...about,
  }),
  z.strictObject({
    type: z.literal('choice'),
    choices: z.array(slug).min(1).max(16).describe('The first is the default'),
    ...about,
  }),
  z.strictObject({
    type: z.literal('cell-type'),
    choices: z.array(z.enum(CELL_TYPE_NAMES)).min(1).max(8),
    alias: identifier.describe('What a kernel calls the chosen type'),
    ...about,
  }),
  z.strictObject({ type: z.literal('flag'), default: z.boolean(), ...about }),
  z.strictObject({ type: z.literal('seed') }),
  z.strictObject({
    type: z.literal('range'),
    default: z.tuple([z.number(), z.number()]).optional(),
  }),
]);
export type ParamDefinition = z.infer<typeof paramSchema>;

export const arraySchema = z.strictObject({
  name: identifier,
  type: identifier.describe(`${CELL_TYPE_NAMES.join(', ')}, or a cell-type parameter`),
  shape,
  role: z.enum(['in', 'out', 'inout', 'sum']),
  range: z.tuple([expression, expression]).optional().describe('Where its random cells lie'),
  skew: expression.optional().describe('Above 1, low values are drawn more often'),
  trailingCells: expression.optional().describe('Zeros that follow the matrix in the same buffer'),
});
export type ArrayDefinition = z.infer<typeof arraySchema>;

export const caseSchema = z.strictObject({
  name: words.optional(),
  params: z.record(z.string(), z.unknown()).optional(),
  points: z.number().nonnegative().max(1e6).optional(),
  hidden: z.boolean().optional(),
  forbid: findingCodes.optional(),
  speed: z
    .strictObject({ variant: slug, share: z.number().positive().max(1000) })
    .optional()
    .describe("On a GPU, a solution must reach this share of that variant's speed"),
});
export type TestCase = z.infer<typeof caseSchema>;

const textbookKernelSchema = z.strictObject({
  name: slug.describe('Its source is kernels/<name>.cu'),
  summary: words.optional(),
  teaches: findingCodes.optional().describe('The advice that its replay is meant to give'),
  fixed: z.boolean().optional().describe('Its source sets its launch, and the controls do not'),
  ownStream: z.boolean().optional().describe('It draws random numbers of its own'),
});
export type TextbookKernel = z.infer<typeof textbookKernelSchema>;

/** These show a run's output and not its time, so they need no GPU. */
const OUTPUT_VIEWS = ['heatmap', 'sum', 'bars', 'curve'] as const;
export const showsOutput = (view: string): boolean => OUTPUT_VIEWS.some((each) => each === view);

const VIEWS = [
  ...OUTPUT_VIEWS,
  'convergence',
  'bandwidth',
  'speedup',
  'blocks',
  'phases',
  'roofline',
] as const;
export type ViewName = (typeof VIEWS)[number];

const ICONS = [
  'grid',
  'arrows',
  'pi-sign',
  'times',
  'plus',
  'sum',
  'flip',
  'window',
  'bars',
  'stairs',
] as const;
export type IconName = (typeof ICONS)[number];

export const definitionSchema = z.strictObject({
  $schema: z.string().max(2000).optional(),
  format: z.literal('warpscope-problem'),
  version: z.literal(1),
  name: slug,
  title: words.optional(),
  summary: words.optional(),
  icon: z.enum(ICONS).optional().describe('In the sidebar. Without one, its initials stand there'),
  order: z.number().optional().describe('Its place in the list of problems'),
  params: z.record(identifier, paramSchema),
  define: z.record(identifier, expression).optional().describe('Names for expressions'),
  kernel: identifier.optional().describe('The name of the __global__ function'),
  arguments: z
    .array(z.union([identifier, arraySchema]))
    .min(1)
    .max(32),
  scratch: expression
    .optional()
    .describe('The 8-byte cells of working memory that a kernel may take as one more pointer'),
  domain: shape.describe('What an auto grid covers'),
  block: z.array(z.int().min(1).max(1024)).min(1).max(2).optional(),
  guard: z
    .boolean()
    .optional()
    .describe('Whether its textbook kernels can drop their bounds check'),
  tolerance: z
    .strictObject({ absolute: expression.optional(), relative: expression.optional() })
    .optional(),
  result: z.enum(['cells', 'tally']).optional().describe('A tally counts darts inside a circle'),
  largestOutput: expression.optional().describe('To refuse inputs that would overflow a float32'),
  roundingError: expression
    .optional()
    .describe(
      "Where right outputs may differ: the most that their errors' root mean square can be",
    ),
  work: z
    .strictObject({
      bytes: expression.optional(),
      operations: expression.optional(),
      operation: words.optional().describe('What operations counts'),
      effort: expression.optional().describe('Instructions in the slowest variant, for pacing'),
    })
    .optional(),
  rate: z.enum(['bytes', 'operations', 'items', 'bus']).optional(),
  size: z.array(identifier).min(1).max(8).optional().describe('The parameters that --size sets'),
  sizes: z
    .strictObject({
      from: z.int().min(1),
      to: z.int().min(1),
      factor: z.int().min(2).optional(),
      withEach: identifier.optional().describe('A choice parameter whose values are swept too'),
    })
    .optional()
    .describe('A sweep of sizes over which the picture changes'),
  views: z.array(z.enum(VIEWS)).min(1).max(16).optional(),
  beside: identifier.optional().describe('An input that the heatmap shows beside the output'),
  firstLayer: z.literal('thread').optional().describe('The heatmap layer to open with'),
  baseline: slug.optional().describe('The variant that speedups are over'),
  kernels: z.array(textbookKernelSchema).max(32).optional(),
  cases: z.array(caseSchema).max(256).optional(),
});
export type ProblemDefinition = z.infer<typeof definitionSchema>;

export const STARTER_FILE = 'starter.cu';
export const REFERENCE_FILE = 'reference.cu';
export const PRELUDE_FILE = 'prelude.cuh';

/** The files of a folder that belong to its problem, beside problem.json. */
export const PROBLEM_FILE =
  /^(statement\.md|(reference|starter)\.cu|prelude\.cuh|kernels\/[a-z\d][a-z\d_-]{0,39}\.cu)$/;

/** All of a problem's stored outputs together, in bytes. Every request on it carries them. */
export const MOST_EXPECTED_BYTES = 4 * 2 ** 20;

const expectedOutputSchema = z.strictObject({
  params: z.record(z.string(), z.unknown()),
  base64: z
    .base64()
    .max(2 * MOST_EXPECTED_BYTES)
    .describe('Every array that is not an input, end to end, little-endian'),
});
export type ExpectedOutput = z.infer<typeof expectedOutputSchema>;

/** A whole folder as one value, which is how a request and a snapshot carry it. */
export const problemDataSchema = definitionSchema.extend({
  files: z.record(z.string().regex(PROBLEM_FILE), z.string().max(LONGEST_FILE)).optional(),
  expected: z
    .array(expectedOutputSchema)
    .max(1024)
    .optional()
    .describe('In a packed problem, these may stand in place of reference.cu'),
  lessons: lessonsSchema.optional().describe('A packed problem has them, and no request does'),
});
export type ProblemData = z.infer<typeof problemDataSchema>;
