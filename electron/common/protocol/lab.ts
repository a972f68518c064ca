/** What the host offers to the window, the browser and the command line alike. */
import { z } from 'zod';
import { presetSchema, type Preset } from '../files/preset';
import { settingsSchema, type Settings } from '../files/settings/settings';
import { settingsEditSchema } from '../files/settings/settings-edit';
import { annotationsSchema, type Annotations, type Snapshot } from '../files/snapshot';
import type { HistoryEntry } from '../files/summary';
import { engineCalls, type CheckEvent, type RunEvent } from './engine';
import type { Machine } from '../model/machine';
import { jobSchema } from '../model/request-schema';
import type { ServerState } from '../model/server';
import type { Plan } from '../planning/plan';
import { call } from './rpc';
import {
  anySnapshotSchema,
  type AnySnapshot,
  type ProgramSnapshot,
} from '../files/program-snapshot';
import { gradingProgressSchema, type GradingProgress } from '../files/grading-progress';
import { checkJobSchema, type DataFile } from '../model/program';
import type { Lesson } from '../model/problems/lesson';

export interface EngineState {
  phase: 'starting' | 'ready' | 'broken';
  /** Why it is starting again, or cannot start. */
  cause?: string;
}

export interface Outcome<Kind = Snapshot> {
  snapshot: Kind;
  historyId?: string;
  /** Why it was not finished, or could not be kept. */
  warning?: string;
}

export interface StoredPreset {
  id: string;
  builtIn: boolean;
  preset: Preset;
}

export interface Listing<Item> {
  items: Item[];
  /** A sentence on each file that could not be read. */
  problems: string[];
}

/** Names a file in the library. It cannot lead anywhere else. */
const id = z.string().regex(/^[^./\\:\0][^/\\:\0]{0,199}$/);

export const labCalls = {
  describe: engineCalls.describe,
  sources: engineCalls.sources,
  plan: call<{ machine: Machine; plans: Plan[] }>()(jobSchema),
  compile: engineCalls.compile,
  tile: engineCalls.tile,
  answer: engineCalls.answer,
  /** `keep` puts the result in the history. */
  run: call<Outcome, RunEvent>()(
    jobSchema.extend({ keep: z.boolean(), annotations: annotationsSchema.optional() }),
  ),
  check: call<Outcome<ProgramSnapshot> & { files: DataFile[] }, CheckEvent>()(
    checkJobSchema.extend({ keep: z.boolean(), annotations: annotationsSchema.optional() }),
  ),
  bufferTile: engineCalls.bufferTile,
  /** Reports the engine's state, now and whenever it changes, until it is cancelled. */
  watchEngine: call<void, EngineState>()(z.void()),
  resetEngine: call()(z.void()),
  /** Reports how the link to a server stands, now and whenever it changes, until it is cancelled. */
  watchServer: call<void, ServerState>()(z.void()),

  listPresets: call<Listing<StoredPreset>>()(z.void()),
  /** Without an id it is a new preset. Answers with the id. */
  savePreset: call<string>()(z.object({ id: id.optional(), preset: presetSchema })),
  deletePreset: call()(id),

  /** The newest entries that have every word of `query`. Dates match as the caller writes them. */
  searchHistory: call<Listing<HistoryEntry> & { total: number }>()(
    z.object({
      query: z.string().max(1000),
      most: z.int().min(1).max(20_000),
      locale: z.string().max(100).optional(),
      timeZone: z.string().max(100).optional(),
    }),
  ),
  openHistory: call<AnySnapshot>()(id),
  saveHistory: call<string>()(z.object({ id: id.optional(), snapshot: anySnapshotSchema })),
  /** Changes only what is given, and answers with all. `snapshot` is kept if the run is missing. */
  annotateHistory: call<Annotations>()(
    z.object({ id, annotations: annotationsSchema, snapshot: anySnapshotSchema.optional() }),
  ),
  deleteHistory: call()(id),

  /** What an interrupted grading of that name had done, if there was one. */
  resumeGrading: call<GradingProgress | undefined>()(id),
  /** Adds to it. With another seed than it had, it starts anew. */
  keepGrading: call()(gradingProgressSchema.extend({ id })),
  forgetGrading: call()(id),

  /** Every recording of an experiment. */
  recordings: call<Snapshot[]>()(z.string()),
  /** Warpscope's own, by the names of their problems. */
  lessons: call<Record<string, Lesson[]>>()(z.void()),
  /** The archive of Warpscope for Linux that goes into a notebook, in base64. */
  notebookEngine: call<string>()(z.void()),
  /** The notices of the software that Warpscope includes. */
  licences: call<string>()(z.void()),

  loadSettings: call<Settings>()(z.void()),
  /** Changes only the settings that are given. */
  saveSettings: call()(settingsSchema),
  /** Merges a page's edit, if there is one, with those of other pages, and answers with the result. */
  syncSettings: call<{ settings: Settings; problems: string[] }>()(
    z.object({ edit: settingsEditSchema.optional() }),
  ),
};
