/** The state of CUDA in one running program. The files in `calls` act on it, one call at a time. */
import { writeSync } from 'node:fs';
import type { HostSite } from '#common/compiling/ir/host-sites';
import type { CheckOptions } from '#common/model/program';
import type { Place, ProgramRun, Step } from '#common/model/program-run';
import type { Finding } from '#common/model/run';
import { Buffers, isHostVisible, nameOf, wholePages, type Buffer } from '#common/programs/buffers';
import type { CudaError } from '#common/programs/device';
import { PendingAccesses, type PendingAccess } from '#common/programs/pending';
import { findingAt, onLineOf, Story } from '#common/programs/story';
import {
  covers,
  DEFAULT_STREAM,
  Streams,
  type Progress,
  type Work,
} from '#common/programs/streams';
import type { BufferPictures } from './buffer-pictures';
import type { BuiltProgram } from './build';
import type { Message, Order } from './channel';
import type { Kernel } from './kernel';
import type { ProgramAddon } from './program-addon';
import { blockLimitsFor } from '#common/planning/replay-scope';
import type { BlockLimits } from '#common/model/facts';
import type { FindingCode } from '#common/model/finding-codes';

/** A call fails as CUDA's would. With a finding, that is a mistake whether or not it is checked. */
export class CallFailed extends Error {
  constructor(
    readonly error: CudaError,
    readonly finding?: Finding,
  ) {
    super(error);
  }
}

/** The program cannot go on. */
export class Stopped extends Error {
  constructor(
    readonly status: ProgramRun['status'],
    readonly finding?: Finding,
  ) {
    super(status);
  }
}

export interface Call extends Message {
  place: Place;
  host: Partial<HostSite>;
  /** The call goes into the timeline if it gives itself a kind. */
  step: Partial<Step> & { findings: number[] };
}

/** It answers with what the call returns, where that is not success. */
export type Handler = (run: Execution, call: Call) => void | number | Promise<void | number>;

export interface MarkedCopy {
  call: Call;
  buffer: Buffer;
  writtenBy: Buffer['writtenBy'];
  /** Each lies from `address` in the host's memory, and came from `offset` in the buffer. */
  gaps: { address: number; offset: number; bytes: number }[];
}

export interface CudaEvent {
  isTimed: boolean;
  recorded?: { done: Progress; ms: number };
}

const PER_THREAD_STREAM = 2;
const FIRST_HANDLE = 0x1000;
const MOST_HANDLES = 100_000;
const MOST_STREAMS = 1024;

export class Execution {
  readonly story: Story;
  readonly buffers = new Buffers();
  readonly streams = new Streams();
  readonly pending = new PendingAccesses();
  orders: Order[] = [];

  readonly streamHandles = new Map<number, number>();
  readonly events = new Map<number, CudaEvent>();
  /** Both by the addresses that stand for them on the host. */
  readonly kernels = new Map<number, Kernel>();
  readonly symbols = new Map<number, Buffer>();
  /** For each module, by their names in its PTX. */
  readonly variables: Map<string, Buffer>[] = [];
  readonly managedVariables = new Map<number, Buffer>();
  readonly registeredOnHost = new Set<number>();

  /** A kernel's crash. Once the host has waited for it, every call fails. */
  sticky: { error: CudaError; work: Work } | undefined;
  /** For each thread. */
  readonly lastErrors = new Map<number, CudaError>();
  /** Failures that nothing has looked at yet. */
  unchecked: { call: Call; error: CudaError }[] = [];
  /** What kernels have printed, which a GPU hands over only when the host waits. */
  unprinted: { work: Work; text: string; place: Place }[] = [];
  /** Unwritten values that kernels have stored in each buffer. */
  readonly latent = new Map<Buffer, { finding: Finding; launch: number }[]>();
  /** The latest copies that have brought unwritten cells to the host. */
  markedCopies: MarkedCopy[] = [];
  /** Something from the device has reached the host, or has been printed. */
  hasShownResults = false;

  /** While a stream's callback runs, what it may rely on. */
  inCallback: Progress | undefined;
  /** The last launch since the host read a clock, and where it did. */
  stopwatch: { place: Place; launch?: { work: Work; name: string; place: Place } } | undefined;
  timesItself = false;
  /** In warps' instructions. */
  analysed = 0;
  /** Where the host was as it exited, or was hit by a signal. */
  last: { call: Call; isDying: boolean } | undefined;
  /** If the program is a problem's `solve`, the handlers of its two calls. */
  solution: Record<'beginSolution' | 'endSolution', Handler> | undefined;
  blockLimits: BlockLimits;
  private handles = 0;
  private readonly threadStreams = new Map<number, number>();
  private streamCount = 0;

  constructor(
    readonly addon: ProgramAddon,
    readonly built: BuiltProgram,
    readonly options: CheckOptions,
    readonly arena: number,
    readonly hasSeveralFiles: boolean,
    readonly pictures: BufferPictures | undefined,
  ) {
    this.story = new Story(options.allow);
    this.blockLimits = blockLimitsFor(options, Infinity, false);
  }

  report(call: Call, finding: Finding): void {
    call.step.findings.push(...this.story.note(finding));
  }

  newHandle(): number {
    if (this.events.size >= MOST_HANDLES) throw new CallFailed('cudaErrorMemoryAllocation');
    return FIRST_HANDLE + 16 * this.handles++;
  }

  newStream(isBlocking: boolean): number {
    if (++this.streamCount <= MOST_STREAMS) return this.streams.create(isBlocking);
    const message = `The program makes more than ${MOST_STREAMS} streams, which is more than the emulator follows.`;
    throw new Stopped('unavailable', findingAt('note', 'unsupported', message));
  }

  streamOf(call: Call, handle = 0): number {
    if (handle === PER_THREAD_STREAM && !this.threadStreams.has(call.thread))
      this.threadStreams.set(call.thread, this.newStream(true));
    const stream =
      handle === 0 || handle === 1
        ? DEFAULT_STREAM
        : handle === PER_THREAD_STREAM
          ? this.threadStreams.get(call.thread)
          : this.streamHandles.get(handle);
    if (stream === undefined) throw badHandle(call, 'a stream', 'cudaStreamCreate');
    if (stream !== DEFAULT_STREAM) call.step.stream = stream;
    return stream;
  }

  async allocate(given: Parameters<Buffers['add']>[0]): Promise<Buffer> {
    const buffer = this.buffers.add(given);
    if (!buffer) throw new CallFailed('cudaErrorMemoryAllocation');
    const { address, margin, offset, bytes, kind } = buffer;
    await this.addon.allocateBuffer({
      address,
      margin,
      offset,
      bytes,
      isConstant: kind === 'constant',
      startsUnwritten: kind === 'device',
    });
    if (isHostVisible(buffer))
      this.orders.push({ kind: 'map', to: address, from: offset, bytes: wholePages(bytes) });
    return buffer;
  }

  async release(buffer: Buffer, place: Place): Promise<void> {
    buffer.freedAt = place;
    this.buffers.live.delete(buffer);
    this.pending.forget(buffer);
    if (isHostVisible(buffer))
      this.orders.push({ kind: 'unmap', to: buffer.address, bytes: wholePages(buffer.bytes) });
    await this.addon.releaseBuffer(buffer.address);
  }

  /** Gives the program a result through its pointer, which may lie in memory that is protected. */
  answer(address = 0, payload: Uint8Array): void {
    if (address === 0) throw new CallFailed('cudaErrorInvalidValue');
    const buffer = this.buffers.at(address);
    const offset = address - (buffer?.address ?? 0);
    if (
      buffer &&
      isHostVisible(buffer) &&
      !buffer.freedAt &&
      offset >= 0 &&
      offset + payload.length <= buffer.bytes
    )
      writeSync(this.arena, payload, 0, payload.length, buffer.offset + offset);
    else this.orders.push({ kind: 'write', to: address, payload });
  }

  /** Notes that work on the GPU uses a buffer, and names any in another stream that it could meet. */
  use(call: Call, access: Omit<PendingAccess, 'place'>): void {
    const { buffer, kind, what } = access;
    if (kind !== 'read') buffer.version++;
    const clash = this.pending.add({ ...access, place: call.place });
    this.protect(buffer);
    if (!clash) return;
    const message = `Nothing makes ${what}${onLineOf(call.place)} wait for ${clash.what}${onLineOf(clash.place)}, which is in another stream. Both use ${nameOf(buffer)}, and one changes it. Put them in one stream, or join them with cudaEventRecord and cudaStreamWaitEvent.`;
    this.report(call, findingAt('error', 'missing-synchronize', message, call.place, clash.place));
  }

  /** Keeps the host from what the GPU may still be using, so that a touch of it is heard of. */
  protect(buffer: Buffer): void {
    if (!isHostVisible(buffer) || buffer.freedAt) return;
    for (const { span, protection } of this.pending.protectionOf(
      buffer,
      this.inCallback ?? this.streams.host,
    ))
      this.orders.push({
        kind: 'protect',
        to: buffer.address + span[0],
        bytes: span[1] - span[0],
        value: protection,
      });
  }

  /** The host waits. It then gets what kernels have printed, and hears of one that has crashed. */
  wait(progress: Progress): void {
    this.streams.wait(progress);
    const { host } = this.streams;
    for (const buffer of this.pending.settle(host)) this.protect(buffer);
    this.print(host);
    this.requireHealthy();
  }

  print(done: Progress): void {
    for (const { text } of this.unprinted.filter(({ work }) => covers(done, work)))
      this.orders.push({ kind: 'print', payload: new TextEncoder().encode(text) });
    this.unprinted = this.unprinted.filter(({ work }) => !covers(done, work));
  }

  knownCrash(): CudaError | undefined {
    return this.sticky && covers(this.streams.host, this.sticky.work)
      ? this.sticky.error
      : undefined;
  }

  requireHealthy(): void {
    const error = this.knownCrash();
    if (error) throw new CallFailed(error);
  }
}

/** The call's own mistake, in a sentence that goes on from "cudaMemcpy on line 5". */
export const mistake = (
  { name, place }: Call,
  error: CudaError,
  code: FindingCode,
  story: string,
  ...others: (Place | undefined)[]
): CallFailed =>
  new CallFailed(
    error,
    findingAt('error', code, `${name}${onLineOf(place)} ${story}`, place, ...others),
  );

export const badHandle = (call: Call, what: string, maker: string): CallFailed =>
  mistake(
    call,
    'cudaErrorInvalidResourceHandle',
    'cuda-error',
    `is given ${what} that was never made with ${maker}, or has been destroyed.`,
  );
