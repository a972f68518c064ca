/** Streams and events. Whatever the host asks about is done, so asking counts as waiting. */
import { covers, type Progress } from '#common/programs/streams';
import { asWord } from '../channel';
import {
  badHandle,
  CallFailed,
  mistake,
  type Call,
  type CudaEvent,
  type Execution,
  type Handler,
} from '../execution';

const NON_BLOCKING = 1;
const DISABLE_TIMING = 2;

function eventOf(run: Execution, call: Call, handle = 0): CudaEvent {
  const event = run.events.get(handle);
  if (!event) throw badHandle(call, 'an event', 'cudaEventCreate');
  return event;
}

function waiting(progressOf: (run: Execution, call: Call) => Progress | undefined): Handler {
  return (run, call) => {
    call.step.kind = 'wait';
    run.wait(progressOf(run, call) ?? new Map());
  };
}
const forStream = waiting((run, call) => run.streams.endOf(run.streamOf(call, call.args[0])));
const forEvent = waiting((run, call) => eventOf(run, call, call.args[0]).recorded?.done);

function setCallback(run: Execution, progress: Progress | undefined): void {
  run.inCallback = progress;
  for (const buffer of run.pending.buffers()) run.protect(buffer);
}

const elapsedTime: Handler = (run, call) => {
  const [start, end] = call.args.slice(1, 3).map((handle) => eventOf(run, call, handle));
  const fail = (story: string) =>
    mistake(call, 'cudaErrorInvalidResourceHandle', 'cuda-error', story);
  if (!start?.recorded || !end?.recorded)
    throw fail('is given an event that cudaEventRecord has not recorded.');
  if (!start.isTimed || !end.isTimed)
    throw fail('is given an event that was made with cudaEventDisableTiming.');
  const isDone = [...start.recorded.done, ...end.recorded.done].every(([stream, rank]) =>
    covers(run.streams.host, { stream, rank }),
  );
  if (!isDone)
    throw mistake(
      call,
      'cudaErrorNotReady',
      'missing-synchronize',
      'asks for the time of work that the GPU may not have done yet, and then gets none. Call cudaEventSynchronize on the later event first.',
    );
  run.timesItself = true;
  run.answer(
    call.args[0],
    new Uint8Array(Float32Array.of(end.recorded.ms - start.recorded.ms).buffer),
  );
};

export const streamCalls: Record<string, Handler> = {
  cudaDeviceSynchronize: waiting((run) => run.streams.endOfAll()),
  cudaStreamSynchronize: forStream,
  cudaStreamQuery: forStream,
  cudaEventSynchronize: forEvent,
  cudaEventQuery: forEvent,

  cudaStreamCreateWithFlags(run, { args: [result, flags = 0] }) {
    if (flags > NON_BLOCKING) throw new CallFailed('cudaErrorInvalidValue');
    const handle = run.newHandle();
    run.answer(result, asWord(handle));
    run.streamHandles.set(handle, run.newStream(flags !== NON_BLOCKING));
  },
  cudaStreamDestroy(run, call) {
    if (!run.streamHandles.delete(call.args[0] ?? 0))
      throw badHandle(call, 'a stream', 'cudaStreamCreate');
  },
  cudaStreamWaitEvent(run, call) {
    call.step.kind = 'other';
    const [stream, { recorded }] = [
      run.streamOf(call, call.args[0]),
      eventOf(run, call, call.args[1]),
    ];
    if (recorded) run.streams.holdUntil(stream, recorded.done);
  },
  enterCallback(run, call) {
    const done = run.streams.endOf(run.streamOf(call, call.args[0]));
    run.print(done);
    setCallback(run, done);
  },
  leaveCallback: (run) => setCallback(run, undefined),

  cudaEventCreateWithFlags(run, { args: [result, flags = 0] }) {
    const handle = run.newHandle();
    run.answer(result, asWord(handle));
    run.events.set(handle, { isTimed: !(flags & DISABLE_TIMING) });
  },
  cudaEventDestroy(run, call) {
    eventOf(run, call, call.args[0]);
    run.events.delete(call.args[0] ?? 0);
  },
  cudaEventRecord(run, call) {
    call.step.kind = 'other';
    const [event, stream] = [eventOf(run, call, call.args[0]), run.streamOf(call, call.args[1])];
    const done = run.streams.endOf(stream);
    run.streams.holdUntil(stream, done);
    event.recorded = { done, ms: performance.now() };
  },
  cudaEventElapsedTime: elapsedTime,
};
