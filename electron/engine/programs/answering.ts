/** Answers one call of a running program. */
import type { Place } from '#common/model/program-run';
import { CUDA_ERRORS } from '#common/programs/device';
import { copyCalls } from './calls/copies';
import { deviceCalls } from './calls/devices';
import { hostCalls } from './calls/host';
import { kernelCalls } from './calls/kernels';
import { launchCalls } from './calls/launches';
import { memoryCalls } from './calls/memory';
import { streamCalls } from './calls/streams';
import { Garbled, type Message, type Order } from './channel';
import { CallFailed, Stopped, type Call, type Execution } from './execution';

const MOST_UNCHECKED = 100;
const EVEN_AFTER_A_CRASH = new Map(
  Object.entries({ ...hostCalls, ...deviceCalls, ...kernelCalls }),
);
const OTHERS = new Map(
  Object.entries({ ...memoryCalls, ...copyCalls, ...streamCalls, ...launchCalls }),
);

function noteFailure(run: Execution, call: Call, { error, finding }: CallFailed): number {
  call.step.kind ??= 'other';
  call.step.error = error;
  if (finding) run.report(call, finding);
  // That work is not done yet is no error of the thread's.
  if (error !== 'cudaErrorNotReady') run.lastErrors.set(call.thread, error);
  if (call.host.usesResult)
    run.unchecked = run.unchecked.filter((each) => each.error !== run.knownCrash());
  else if (run.unchecked.length < MOST_UNCHECKED) run.unchecked.push({ call, error });
  return CUDA_ERRORS[error];
}

export async function answer(run: Execution, message: Message): Promise<Order[]> {
  const handler = EVEN_AFTER_A_CRASH.get(message.name) ?? OTHERS.get(message.name);
  if (!handler) throw new Garbled();
  const host = run.built.sites[message.site - 1];
  const place: Place = host
    ? { ...(run.hasSeveralFiles && { file: host.file }), line: host.line }
    : {};
  const call: Call = { ...message, place, host: host ?? {}, step: { findings: [] } };
  let value: number | void;
  run.orders = [];
  try {
    if (OTHERS.has(call.name)) run.requireHealthy();
    value = await handler(run, call);
  } catch (error) {
    if (error instanceof Stopped && error.finding) run.report(call, error.finding);
    if (!(error instanceof CallFailed)) throw error;
    value = noteFailure(run, call, error);
  } finally {
    const { kind } = call.step;
    if (kind) run.story.addStep({ call: call.name, ...place, ...call.step, kind });
  }
  return [...run.orders, { kind: 'return', value: value ?? 0 }];
}
