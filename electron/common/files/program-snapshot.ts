/** The snapshot of a checked program. It has a program in place of an experiment's request. */
import { z } from 'zod';
import { InputError } from '../base/errors';
import { readBySchema } from '../base/schema';
import { programSchema } from '../model/program';
import { programRunSchema } from '../model/program-run';
import { unpackTile } from '../model/tile';
import { blamingNewerApp, holdsProgram, requireKind } from './header';
import { readJson } from './json';
import { snapshotFrom, snapshotSchema, type Snapshot } from './snapshot';

export const programSnapshotSchema = snapshotSchema.extend({
  request: z.object({ program: programSchema }),
  runs: z.tuple([programRunSchema]),
});
export type ProgramSnapshot = z.infer<typeof programSnapshotSchema>;

export type AnySnapshot = Snapshot | ProgramSnapshot;
export const anySnapshotSchema = z.union([snapshotSchema, programSnapshotSchema]);

export const isOfProgram = (snapshot: AnySnapshot): snapshot is ProgramSnapshot =>
  'program' in snapshot.request;

function programSnapshotFrom(json: unknown): ProgramSnapshot {
  requireKind(json, 'snapshot');
  const snapshot = blamingNewerApp(json, () => readBySchema(programSnapshotSchema, json));
  for (const [index, { picture }] of snapshot.runs[0].program.buffers.entries()) {
    try {
      if (picture) unpackTile(picture.tile);
    } catch {
      throw new InputError('The heatmap is damaged.', ['runs', 0, 'program', 'buffers', index]);
    }
  }
  return snapshot;
}

export const anySnapshotFrom = (json: unknown): AnySnapshot =>
  holdsProgram(json) ? programSnapshotFrom(json) : snapshotFrom(json);

export const readAnySnapshot = (name: string, bytes: Uint8Array): AnySnapshot =>
  readJson(name, bytes, anySnapshotFrom);

/** For what only an experiment has: times, variants and parameters. */
export const ofExperiment = (snapshot: AnySnapshot): Snapshot =>
  isOfProgram(snapshot) ? snapshotFrom(snapshot) : snapshot;
