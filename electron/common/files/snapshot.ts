import { z } from 'zod';
import { InputError, within } from '../base/errors';
import { problemFieldsOf, problemOf } from '../model/problems/catalogue';
import { constantParam, splitParams } from '../model/source/own-kernel';
import { machineSchema } from '../model/machine';
import { unpackTile } from '../model/tile';
import { readRequest } from '../model/request';
import { readParams } from '../model/problems/read-params';
import { requestSchema, type Request } from '../model/request-schema';
import { endingSchema, runSchema, type Run } from '../model/run';
import { blamingNewerApp, holdsProgram, requireKind } from './header';
import { readJson } from './json';
import { readBySchema } from '../base/schema';
import { LONGEST_NAME, LONGEST_TEXT } from './preset';

export const SNAPSHOT_EXTENSION = 'warpscope';
export const MOST_RUNS = 16_384;

/** What the user adds. A run that has any of these is never pruned from the history. */
export const annotationsSchema = z.object({
  title: z.string().max(LONGEST_NAME).optional(),
  notes: z.string().max(LONGEST_TEXT).optional(),
  pinned: z.boolean().optional(),
});
export type Annotations = z.infer<typeof annotationsSchema>;

const storedRunSchema: z.ZodType<Run, z.input<typeof runSchema>> = runSchema
  .omit({ problem: true })
  .extend({
    status: endingSchema,
  });

export const snapshotSchema = z.object({
  format: z.literal('warpscope-snapshot'),
  version: z.literal(1),
  createdAt: z.iso.datetime({ offset: true }),
  randomId: z
    .string()
    .max(64)
    .optional()
    .describe('Drawn when the request was run, so that verify can tell a copy from a second run'),
  ...annotationsSchema.shape,
  recording: z
    .string()
    .optional()
    .describe('In a recording that comes with Warpscope: the preset that was run'),
  app: z.object({ name: z.string(), version: z.string() }),
  machine: machineSchema,
  request: requestSchema,
  runs: z.array(storedRunSchema).max(MOST_RUNS),
});
export type Snapshot = z.infer<typeof snapshotSchema>;

/** What the schema cannot say, and the charts rely on. */
export function checkedRun(run: Run, request: Request): Run {
  if (run.experiment !== request.experiment)
    throw new InputError('It is not the experiment of the request.', ['experiment']);
  const axes = request.sweep ?? [];
  const at = run.at ?? [];
  if (
    at.length !== axes.length ||
    axes.some(({ values }, axis) => values[at[axis] ?? 0] === undefined)
  ) {
    throw new InputError('It is no point of the sweep.', ['at']);
  }
  try {
    if (run.picture) unpackTile(run.picture);
  } catch {
    throw new InputError('The heatmap is damaged.', ['picture']);
  }
  const [params, constants] = splitParams(run.params);
  const checked = within('params', () => ({
    ...readParams(problemOf(request), params),
    ...Object.fromEntries(
      Object.entries(constants).map(([name, value]) => [name, constantParam(name).read(value)]),
    ),
  }));
  return { ...run, ...problemFieldsOf(request), params: checked };
}

/** The runs are read one at a time, so that the first fault ends the work. */
const outlineSchema = snapshotSchema.extend({ runs: z.array(z.unknown()).max(MOST_RUNS) });

export function snapshotFrom(json: unknown): Snapshot {
  requireKind(json, 'snapshot');
  if (holdsProgram(json))
    throw new InputError(
      'This is the snapshot of a checked program, and that of an experiment is needed.',
    );
  return blamingNewerApp(json, () => {
    const outline = readBySchema(outlineSchema, json);
    const request = within('request', () => readRequest(outline.request));
    const readRun = (run: unknown) => checkedRun(readBySchema(storedRunSchema, run), request);
    const runs = within('runs', () =>
      outline.runs.map((run, index) => within(index, () => readRun(run))),
    );
    return { ...outline, request, runs };
  });
}

export const readSnapshot = (name: string, bytes: Uint8Array): Snapshot =>
  readJson(name, bytes, snapshotFrom);
