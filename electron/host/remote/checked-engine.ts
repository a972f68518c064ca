/** What a server sends is checked as a file is, before anything here relies on it. */
import { z } from 'zod';
import { InputError, messageOf } from '#common/base/errors';
import { withRemediesForServer } from '#common/explaining/server-faults';
import { readBySchema } from '#common/base/schema';
import { checkedRun, MOST_RUNS } from '#common/files/snapshot';
import { facilitiesSchema, machineSchema } from '#common/model/machine';
import { programRunSchema } from '#common/model/program-run';
import type { Request } from '#common/model/request-schema';
import { runSchema, type Run } from '#common/model/run';
import { tileSchema, unpackTile } from '#common/model/tile';
import type { RunEvent } from '#common/protocol/engine';
import type { Engine } from '../supervising/supervisor';

const index = z.int().min(0).max(MOST_RUNS);
const amount = z.number().nonnegative();

const eventSchema: z.ZodType<RunEvent> = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('planned'),
    machine: machineSchema,
    runs: z.array(runSchema).max(MOST_RUNS),
  }),
  z.object({ type: z.literal('run'), index, run: runSchema, final: z.boolean() }),
  z.object({
    type: z.literal('progress'),
    share: amount,
    label: z.string(),
    active: z.array(index),
  }),
]);

const plansSchema = z.object({
  machine: machineSchema,
  plans: z.array(
    z.object({
      run: runSchema,
      footprint: z.object({ host: amount, pinned: amount, device: amount, managed: amount }),
      needs: z.string().optional(),
    }),
  ),
});

/** The fault is not the user's, so it is no InputError. */
function checking<Value>(read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    const place = error instanceof InputError && error.path.join('.');
    const where = place ? ` (${place.slice(0, 100)})` : '';
    throw new Error(`The server sent a damaged answer${where}. ${messageOf(error)}`, {
      cause: error,
    });
  }
}

const soundRun = (run: Run, request: Request): Run =>
  withRemediesForServer(checkedRun(run, request));

function soundEvent(sent: unknown, request: Request): RunEvent {
  const event = readBySchema(eventSchema, sent);
  if (event.type === 'planned')
    return { ...event, runs: event.runs.map((run) => soundRun(run, request)) };
  if (event.type === 'progress') return { ...event, share: Math.min(event.share, 1) };
  if (event.final && event.run.status === 'pending') throw new Error('A run has no ending.');
  return { ...event, run: soundRun(event.run, request) };
}

/** A call that is not named here is for this computer's engine, and a server is not asked. */
export function checkedEngine(engine: Engine): Engine {
  const checked: Partial<Engine> = {
    hello: engine.hello,
    async describe() {
      const sent = await engine.describe();
      return checking(() => readBySchema(facilitiesSchema, sent));
    },
    async plan(job, context) {
      const sent = await engine.plan(job, context);
      return checking(() => {
        const { machine, plans } = readBySchema(plansSchema, sent);
        return {
          machine,
          plans: plans.map((plan) => ({ ...plan, run: soundRun(plan.run, job.request) })),
        };
      });
    },
    async run(job, { signal, emit } = {}) {
      const pass = (sent: unknown) => {
        const event = checking(() => soundEvent(sent, job.request));
        emit?.(event);
      };
      const sent = await engine.run(job, { signal, emit: pass });
      return checking(() => readBySchema(z.object({ poisoned: z.boolean() }), sent));
    },
    async checkOnGpu(job, context) {
      const sent = await engine.checkOnGpu(job, context);
      return checking(() =>
        readBySchema(z.object({ machine: machineSchema, run: programRunSchema }), sent),
      );
    },
    async tile(input, context) {
      const sent = await engine.tile(input, context);
      return checking(() => {
        const tile = readBySchema(tileSchema, sent);
        unpackTile(tile);
        return tile;
      });
    },
  };
  const refusals = Object.keys(engine).map((name) => [
    name,
    () => Promise.reject(new Error(`A server's answer to "${name}" cannot be checked.`)),
  ]);
  return { ...(Object.fromEntries(refusals) as Engine), ...checked };
}
