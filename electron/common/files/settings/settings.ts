import { parse } from 'jsonc-parser';
import { z } from 'zod';
import { InputError, quoted } from '../../base/errors';
import { ownKernelSchema } from '../../model/source/own-kernel';
import { DEFAULT_OPTIONS, requestSchema, runOptionsSchema } from '../../model/request-schema';
import { decode } from '../../base/text';
import { readJson } from '../json';
import { readBySchema } from '../../base/schema';
import { salvage } from './salvage';
import { caseSchema } from '../../model/problems/definition';
import { originSchema } from '../origin';
import { listedProgramSchema } from '../listed-program';
import { lessonsSchema } from '../../model/problems/lesson';

export const earlierKernelSchema = z.object({
  experiment: z.string(),
  source: ownKernelSchema.shape.source,
  replacedAt: z.iso.datetime({ offset: true }),
});
export type EarlierKernel = z.infer<typeof earlierKernelSchema>;

/** What is known here of someone's own problem. The problem itself is in its request. */
export const listedProblemSchema = z
  .object({
    origin: originSchema,
    /** The user has asked for its code to run. */
    trusted: z.boolean(),
    /** It was last opened from a packed file, which has no hidden cases. */
    packed: z.boolean(),
    /** All its cases, where some are hidden and so are in no request. */
    allCases: z.array(caseSchema),
    /** These are in no request either. */
    lessons: lessonsSchema,
  })
  .partial();
export type ListedProblem = z.infer<typeof listedProblemSchema>;

export const MOST_REQUESTS = 1000;

/** What the window remembers between launches. It knows each problem by its `ProblemKey`. */
export const settingsSchema = z
  .object({
    experiment: z.string(),
    /** The controls of each experiment. */
    requests: z.array(requestSchema).max(MOST_REQUESTS),
    problems: z.record(z.string(), listedProblemSchema),
    programs: z.record(z.string(), listedProgramSchema),
    /** The user's own source for each experiment, whether or not it is being run. */
    drafts: z.record(z.string(), ownKernelSchema.shape.source),
    /** Drafts that something other than typing has replaced, newest first. */
    earlierKernels: z.array(earlierKernelSchema),
    /** When each lesson was first passed, by its `lessonKey`, under which its draft lies too. */
    passedLessons: z.record(z.string(), z.iso.datetime({ offset: true })),
    /** The user has gone on from the first launch's welcome. */
    wasWelcomed: z.boolean(),
    options: runOptionsSchema,
    theme: z.enum(['system', 'light', 'dark']),
    window: z.object({
      width: z.int().positive(),
      height: z.int().positive(),
      maximized: z.boolean(),
    }),
  })
  .partial();
export type Settings = z.infer<typeof settingsSchema>;

/** Settings that a newer Warpscope added are kept as they are. */
const storedSchema = settingsSchema.loose().extend({
  options: runOptionsSchema
    .partial()
    .transform((options) => ({ ...DEFAULT_OPTIONS, ...options }))
    .optional(),
});

export interface StoredSettings {
  /** All that could be read. */
  settings: Settings;
  /** What could not, as a sentence. */
  damage?: string;
  /** Such a file is not damaged, and must be left as it is. */
  newer?: boolean;
}

const MOST_NAMED = 5;

export function readSettings(name: string, bytes: Uint8Array): StoredSettings {
  let json: unknown;
  let damage: string | undefined;
  try {
    json = readJson(name, bytes, (value) => value);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    damage = error.message;
    // This parser goes on past a fault, so a stray character costs no more than its own value.
    json = parse(decode(bytes));
  }
  const { value, leftOut } = salvage(json, (each) => readBySchema(storedSchema, each));
  if (Number(value?.version) > 1) return { settings: value ?? {}, newer: true };
  if (!value) damage ??= `${name} holds no settings.`;
  if (leftOut.length > 0) {
    const named = leftOut.slice(0, MOST_NAMED).map(quoted).join(', ');
    damage ??= `${name} has a value that cannot be used in ${named}${leftOut.length > MOST_NAMED ? ' and more' : ''}.`;
  }
  return { settings: value ?? {}, damage };
}
