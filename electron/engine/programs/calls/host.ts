/** What the host's own code does that concerns CUDA, though it is no call of CUDA's. */
import { isHostVisible, nameOf, PAGE_BYTES, wholePages } from '#common/programs/buffers';
import { Protection } from '#common/programs/pending';
import { findingAt, onLineOf } from '#common/programs/story';
import { covers } from '#common/programs/streams';
import { Stopped, type Handler } from '../execution';
import { readsMark } from './unwritten-on-host';

const IS_A_CRASH = 1;

/** The host has faulted at an address. If that is only our protection, it goes on. */
const touch: Handler = (run, call) => {
  const [address = 0] = call.args;
  const buffer = run.buffers.at(address);
  const offset = address - (buffer?.address ?? 0);
  if (
    !buffer ||
    !isHostVisible(buffer) ||
    buffer.freedAt ||
    offset < 0 ||
    offset >= wholePages(buffer.bytes)
  )
    return IS_A_CRASH;
  const clash = run.pending.clashWithHost(buffer, offset, run.inCallback ?? run.streams.host);
  if (!clash) {
    run.orders.push({
      kind: 'protect',
      to: address - (offset % PAGE_BYTES),
      bytes: PAGE_BYTES,
      value: Protection.all,
    });
    return 0;
  }
  const [does, doing] = clash.kind === 'read' ? ['changes', 'reading'] : ['uses', 'writing'];
  const message = `The host ${does} ${nameOf(buffer)}${onLineOf(call.place)} while ${clash.what}${onLineOf(clash.place)} may still be ${doing} it. The GPU works while the host goes on, so wait for it first, with cudaDeviceSynchronize().`;
  Object.assign(call.step, {
    kind: 'host',
    call: `${does} ${nameOf(buffer)}`,
    buffer: buffer.number,
  });
  run.report(call, findingAt('error', 'missing-synchronize', message, clash.place, call.place));
  run.pending.forget(buffer);
  run.protect(buffer);
  return 0;
};

/** It may be on purpose, to time the host's own share, so it is no error. */
const readsClock: Handler = (run, call) => {
  const { launch } = run.stopwatch ?? {};
  if (launch && !covers(run.streams.host, launch.work)) {
    const message = `The clock is read${onLineOf(call.place)} while ${launch.name}, launched${onLineOf(launch.place)}, may still be running. A launch returns at once, so that does not time the kernel. Call cudaDeviceSynchronize() before reading the clock, or use CUDA's events.`;
    Object.assign(call.step, { kind: 'host', call: 'reads the clock' });
    run.report(
      call,
      findingAt('warning', 'missing-synchronize', message, launch.place, call.place),
    );
  }
  run.timesItself ||= run.stopwatch !== undefined;
  run.stopwatch = { place: call.place };
};

/** It compiles, since the host has a stand-in for each such variable. */
const usesVariable: Handler = (run, call) => {
  const { variable = 'a variable' } = call.host;
  const message = `The host uses ${variable}${onLineOf(call.place)}, but that is on the device, and the host reaches only a stand-in which no kernel sees. Set it with cudaMemcpyToSymbol and read it with cudaMemcpyFromSymbol, or declare it __managed__.`;
  run.report(call, findingAt('error', 'device-pointer', message, call.place));
};

export const hostCalls: Record<string, Handler> = {
  touch,
  readsClock,
  readsMark,
  usesVariable,
  beginSolution: (run, call) => run.solution?.beginSolution(run, call),
  endSolution: (run, call) => run.solution?.endSolution(run, call),
  exiting: (run, call) => void (run.last = { call, isDying: false }),
  dying: (run, call) => void (run.last = { call, isDying: true }),
  giveUp(_, { payload }) {
    throw new Stopped(
      'unavailable',
      findingAt(
        'note',
        'unsupported',
        `${payload.toString().slice(0, 200)}, so it cannot run here.`,
      ),
    );
  },
};
