/** Copies and memsets. When each one waits is as in CUDA's "API synchronization behavior". */
import { isHostVisible, type Buffer } from '#common/programs/buffers';
import type { Work } from '#common/programs/streams';
import { asWord } from '../channel';
import { CallFailed, mistake, type Call, type Execution, type Handler } from '../execution';
import type { Rows } from '../program-addon';
import { checkDirection, locate, type End, type Extent, type Located } from './copy-checks';
import { markGaps } from './unwritten-on-host';

const [TO_DEVICE, TO_HOST, WITHIN_DEVICE, EITHER_WAY] = [1, 2, 3, 4];

const rowsOf = ({ buffer, offset, pitch }: Located): Rows | undefined =>
  buffer && { buffer: buffer.address, offset, pitch };
const streamIfAsync = (run: Execution, call: Call, handle?: number): number =>
  run.streamOf(call, call.name.endsWith('Async') ? handle : 0);

function note(
  run: Execution,
  call: Call,
  work: Work,
  kind: 'read' | 'write',
  end: Located,
  { width, rows }: Extent,
): void {
  const { buffer, offset, reach, pitch } = end;
  if (!buffer) return;
  const isDense = rows === 1 || pitch === width;
  run.use(call, {
    buffer,
    kind,
    span: [offset, offset + reach],
    isDense,
    work,
    what: `the ${call.name}`,
  });
  if (kind === 'read') return;
  buffer.partlyFilled =
    reach < buffer.bytes ? { place: call.place, call: call.name, bytes: width * rows } : undefined;
  if (reach === buffer.bytes && isDense) run.latent.delete(buffer);
  if (rows > 1 && !buffer.layout.pitchBytes)
    Object.assign(buffer.layout, { rowBytes: width, pitchBytes: pitch });
}

export function reportLatent(run: Execution, call: Call, buffer: Buffer): void {
  const latent = run.latent.get(buffer) ?? [];
  for (const { finding, launch } of latent) {
    const indices = run.story.note(finding);
    call.step.findings.push(...indices);
    run.story.blameLaunch(launch, indices);
  }
}

async function copy(
  run: Execution,
  call: Call,
  ends: [End, End],
  extent: Extent,
  kind: number,
  streamHandle?: number,
): Promise<void> {
  const { width, rows } = extent;
  const [buffer, from] = ends.map(({ address }) => run.buffers.at(address)?.number);
  Object.assign(call.step, { kind: 'copy', buffer, from, bytes: Math.max(0, width * rows) });
  const stream = streamIfAsync(run, call, streamHandle);
  if (width === 0 || rows === 0) return;
  checkDirection(run, call, ends, kind);
  const target = locate(run, call, 'destination', ends[0], extent);
  const source = locate(run, call, 'source', ends[1], extent);

  const reachesHost = !target.buffer || isHostVisible(target.buffer);
  const isOnDevice = !reachesHost && source.buffer && !isHostVisible(source.buffer);
  const waits = call.name.endsWith('Async') ? !target.buffer : !isOnDevice;
  // After a kernel's crash, nothing is copied.
  if (waits) run.wait(run.streams.endOf(stream));
  const work = run.streams.enqueue(stream);
  note(run, call, work, 'read', source, extent);
  note(run, call, work, 'write', target, extent);
  const gaps = await run.addon.transfer({
    to: rowsOf(target),
    from: rowsOf(source),
    width,
    rows,
  });
  if (!target.buffer || !source.buffer) {
    const placeOf = ({ buffer: at, offset, address }: Located): number =>
      at ? at.offset + offset : address;
    const way = target.buffer ? 'copyIn' : source.buffer ? 'copyOut' : 'copyOnHost';
    run.orders.push({
      kind: way,
      to: placeOf(target),
      from: placeOf(source),
      bytes: width,
      rows,
      toPitch: target.pitch,
      fromPitch: source.pitch,
    });
  }
  if (target.buffer && !isOnDevice && width * rows === target.buffer.bytes)
    target.buffer.fromHost = { place: call.place, version: target.buffer.version };
  if (source.buffer && reachesHost) {
    run.hasShownResults = true;
    source.buffer.fetched = {
      place: call.place,
      call: call.name,
      bytes: (source.buffer.fetched?.bytes ?? 0) + width * rows,
      roomBytes: target.buffer?.bytes ?? target.bytesToEnd,
    };
  }
  if (source.buffer && gaps.length > 0) {
    // Unwritten bytes may be copied about on the device. It matters when the host gets them.
    if (reachesHost) {
      reportLatent(run, call, source.buffer);
      markGaps(run, call, [target, source], gaps);
    } else if (target.buffer) run.latent.set(target.buffer, run.latent.get(source.buffer) ?? []);
  }
  if (waits) run.wait(run.streams.endOf(stream));
}

/** Larger bytes, such as 0x3f and 0xff, are mostly a way to a very large number. */
const isMeantForCells = (fill: number): boolean =>
  (fill > 0 && fill <= 10) || fill > 0xff || fill < -1;

async function set(
  run: Execution,
  call: Call,
  end: End,
  fill: number,
  extent: Extent,
  streamHandle?: number,
): Promise<void> {
  const { width, rows } = extent;
  Object.assign(call.step, {
    kind: 'set',
    buffer: run.buffers.at(end.address)?.number,
    bytes: Math.max(0, width * rows),
  });
  const stream = streamIfAsync(run, call, streamHandle);
  if (width === 0 || rows === 0) return;
  const target = locate(run, call, 'destination', end, extent);
  if (!target.buffer)
    throw mistake(
      call,
      'cudaErrorInvalidValue',
      'host-pointer',
      "is given a pointer to the host's memory. Pass the one from cudaMalloc, without &, or use memset.",
    );
  note(run, call, run.streams.enqueue(stream), 'write', target, extent);
  await run.addon.transfer({ to: rowsOf(target), fill: fill & 0xff, width, rows });
  const { version } = target.buffer;
  target.buffer.oddMemset = isMeantForCells(fill)
    ? { place: call.place, value: fill, version }
    : undefined;
  if (!call.name.endsWith('Async') && isHostVisible(target.buffer))
    run.wait(run.streams.endOf(stream));
}

function symbolAt(run: Execution, call: Call, address = 0): Buffer {
  const buffer = run.symbols.get(address);
  if (buffer) return buffer;
  throw mistake(
    call,
    'cudaErrorInvalidSymbol',
    'cuda-error',
    'is not given a __device__ or __constant__ variable. Pass the variable itself, without & or quotes.',
  );
}

const withSymbol =
  (usualKind: number): Handler =>
  (run, call) => {
    const [symbol, offset = 0, address = 0, bytesToEnd, width = 0, kind = 0, stream] = call.args;
    call.step.kind = 'copy';
    const variable = { address: symbolAt(run, call, symbol).address + offset };
    if (![usualKind, WITHIN_DEVICE, EITHER_WAY].includes(kind))
      throw new CallFailed('cudaErrorInvalidMemcpyDirection');
    const other = { address, bytesToEnd };
    return copy(
      run,
      call,
      usualKind === TO_DEVICE ? [variable, other] : [other, variable],
      { width, rows: 1 },
      kind,
      stream,
    );
  };

const plainCalls: Record<string, Handler> = {
  cudaMemcpy(run, call) {
    const [to = 0, toBytesToEnd, from = 0, fromBytesToEnd, width = 0, kind = 0, stream] = call.args;
    const ends: [End, End] = [
      { address: to, bytesToEnd: toBytesToEnd },
      { address: from, bytesToEnd: fromBytesToEnd },
    ];
    return copy(run, call, ends, { width, rows: 1 }, kind, stream);
  },
  cudaMemcpy2D(run, call) {
    const endAt = (index: number): End => {
      const [address = 0, bytesToEnd, pitch] = call.args.slice(index);
      return { address, bytesToEnd, pitch };
    };
    const [width = 0, rows = 0, kind = 0, stream] = call.args.slice(6);
    return copy(run, call, [endAt(0), endAt(3)], { width, rows }, kind, stream);
  },
  cudaMemset(run, call) {
    const [address = 0, value = 0, width = 0, stream] = call.args;
    return set(run, call, { address }, value, { width, rows: 1 }, stream);
  },
  cudaMemset2D(run, call) {
    const [address = 0, pitch, value = 0, width = 0, rows = 0, stream] = call.args;
    return set(run, call, { address, pitch }, value, { width, rows }, stream);
  },
  cudaMemcpyToSymbol: withSymbol(TO_DEVICE),
  cudaMemcpyFromSymbol: withSymbol(TO_HOST),
};

export const copyCalls: Record<string, Handler> = {
  ...plainCalls,
  ...Object.fromEntries(
    Object.entries(plainCalls).map(([name, handler]) => [`${name}Async`, handler]),
  ),
  cudaGetSymbolAddress: (run, call) =>
    run.answer(call.args[0], asWord(symbolAt(run, call, call.args[1]).address)),
  cudaGetSymbolSize: (run, call) =>
    run.answer(call.args[0], asWord(symbolAt(run, call, call.args[1]).bytes)),
};
