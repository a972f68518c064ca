/** The form of a lesson: a folder in its problem's `lessons`. docs/problems.md explains it. */
import { z } from 'zod';
import { findingCodes, LONGEST_FILE, slug, words } from './names';

const markdown = z.string().max(2000);
const file = z.string().max(LONGEST_FILE);

export const COUNTED_COSTS = ['sectors', 'wavefronts', 'instructions'] as const;
export type CountedCost = (typeof COUNTED_COSTS)[number];

export const lessonDefinitionSchema = z.strictObject({
  $schema: z.string().max(2000).optional(),
  format: z.literal('warpscope-lesson'),
  version: z.literal(1),
  title: words.min(1),
  summary: words.optional().describe('A line under its title, in the list of lessons'),
  chapter: words.optional().describe("Its heading in that list. By default, its problem's title"),
  order: z.number().optional().describe('Its place in that list'),
  task: markdown.min(1).describe('What to do in the editor, in Markdown'),
  hints: z.array(markdown).max(8).optional().describe('Shown one at a time, on request'),
  takeaway: markdown.optional().describe('Shown once the task is done'),
  presets: z.array(words).max(8).optional().describe('The names of presets that show more of it'),
  view: z.enum(['output', 'warp']).optional().describe('The picture to open with'),
  layer: z.enum(['value', 'error', 'block', 'thread', 'warp']).optional().describe('Of a heatmap'),
  cases: z
    .array(z.strictObject({ name: words.optional(), params: z.record(z.string(), z.unknown()) }))
    .min(1)
    .max(8)
    .optional()
    .describe("A kernel must be right on each. By default, at its problem's defaults"),
  prints: z
    .array(words.min(1))
    .min(1)
    .max(8)
    .optional()
    .describe('Makes it a lesson on a whole program, whose output must have each of these texts'),
  forbid: findingCodes.optional().describe('Advice that the answer must not get'),
  atMost: z
    .partialRecord(z.enum(COUNTED_COSTS), z.int().nonnegative())
    .optional()
    .describe('What the answer may cost on the first case, as its replay counts it'),
  startFailsWith: slug.describe('The code of the finding that start.cu is meant to get'),
});

/** A whole folder as one value. */
const lessonSchema = lessonDefinitionSchema.extend({
  name: slug,
  /** lesson.md */
  text: file,
  start: file,
  /** A packed problem may leave it behind. */
  solution: file.optional(),
});
export type Lesson = z.infer<typeof lessonSchema>;

export const MOST_LESSONS = 64;
export const lessonsSchema = z.array(lessonSchema).max(MOST_LESSONS);

/** Any other is on its problem's kernel, or on a `solve`. */
export const isOnProgram = ({ prints }: Lesson): boolean => prints !== undefined;

export const casesOf = ({ cases }: Lesson): NonNullable<Lesson['cases']> =>
  cases ?? [{ params: {} }];

/** Those without an `order` come last. */
export const byOrder = (a: Lesson, b: Lesson): number => (a.order ?? 1e9) - (b.order ?? 1e9);
