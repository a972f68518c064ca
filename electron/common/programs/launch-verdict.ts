/** What one launch's replay comes to. The kernel's own mistakes are explained as for a kernel alone. */
import { groupBy, unique } from '../base/collections';
import { count } from '../base/format';
import type { DeviceCode } from '../compiling/programs/device-code';
import { adviceOn } from '../explaining/advice';
import { costsOf, warpsOf } from '../explaining/costs';
import { endingOf } from '../explaining/endings';
import { hazardsIn } from '../explaining/hazards';
import {
  capitalised,
  involving,
  isUsersLine,
  lineOf,
  onLine,
  threadAndBlock,
  VERBS,
} from '../explaining/naming';
import type { KernelFault, Replay } from '../model/facts';
import type { Place } from '../model/program-run';
import type { LineCost, WarpSite } from '../model/replay';
import type { Finding } from '../model/run';
import { isHostAddress, nameOf, type Buffer, type Buffers } from './buffers';
import type { CudaError } from './device';
import { onLineOf } from './story';
import type { FindingCode } from '../model/finding-codes';

export interface LaunchContext {
  replay: Replay;
  code: DeviceCode;
  place: Place;
  buffers: Buffers;
  /** The parameters that could be pointers, and their values. */
  pointers: { name: string; address: number; type?: string }[];
  /** The __device__ and __constant__ variables, by the addresses that stand for them on the host. */
  variables: ReadonlyMap<number, Buffer>;
  /** Whether it wrote to memory that the host reads without a copy. */
  writesForHost: boolean;
  hasSeveralFiles: boolean;
}

export interface LaunchVerdict {
  findings: Finding[];
  /** It stored values that nobody had written. That is a fault only once they reach the host. */
  latent: Finding[];
  /** It stored structs whose padding has no value. */
  storesPadding: boolean;
  /** After this, a GPU would be of no more use to the program. */
  sticky?: CudaError;
  ending?: Finding;
  costs: LineCost[];
  warps: WarpSite[];
}

/** How far from a pointer that it was given a kernel's access is still put down to that pointer. */
const REACH_OF_POINTER = 2 ** 34;
/** A GPU lets an access pass that is only a little outside its buffer, but not one this far. */
const FAR_BYTES = 2 ** 30;

const withFaults = (replay: Replay, faults: KernelFault[]): Replay => ({
  ...replay,
  facts: { ...replay.facts, faults },
});

/** An access that the emulator found no memory for may be to the host's, or to some that was freed. */
function strayFinding(
  { replay, buffers, pointers, variables, place }: LaunchContext,
  { actor, location }: KernelFault,
): Finding | undefined {
  if (location?.space !== 'nowhere') return undefined;
  const distance = ({ address }: { address: number }): number =>
    Math.abs(location.offset - address);
  const [given] = pointers
    .filter((each) => distance(each) < REACH_OF_POINTER)
    .sort((a, b) => distance(a) - distance(b));
  const finding = (code: FindingCode, name: string, story: string): Finding => ({
    code,
    severity: 'error',
    message: `${capitalised(threadAndBlock(replay, actor))} ${VERBS[actor.access]} ${name}${onLine(actor)}, ${story}`,
    ...involving([[actor, `${VERBS[actor.access]} ${name}`]]),
  });
  const freed = buffers.at(location.offset);
  if (freed?.freedAt)
    return finding(
      'use-after-free',
      given?.name ?? nameOf(freed),
      `but that was freed${onLineOf(freed.freedAt)}. Free it after the last launch that uses it.`,
    );
  const unset = pointers.find(({ address, type }) => address === 0 && type);
  if (unset && location.offset >= 0 && location.offset < FAR_BYTES)
    return finding(
      'out-of-bounds',
      unset.name,
      `but the launch${onLineOf(place)} gave it a null pointer. See that cudaMalloc succeeds, and that it sets this very pointer: in a function that takes the pointer by value, it sets only a copy.`,
    );
  const variable = given && variables.get(given.address);
  if (given && variable)
    return finding(
      'host-pointer',
      given.name,
      `but the launch${onLineOf(place)} gave it ${nameOf(variable)}, and in host code that name is not the device's variable. Use the name in the kernel itself, or get its address from cudaGetSymbolAddress.`,
    );
  if (!isHostAddress(location.offset)) return undefined;
  return given
    ? finding(
        'host-pointer',
        given.name,
        `but the launch${onLineOf(place)} gave it a pointer to the host's memory, which a GPU cannot reach. Pass the pointer from cudaMalloc, or allocate with cudaMallocManaged. A reference is a pointer too, so pass a single number by value.`,
      )
    : finding(
        'host-pointer',
        "the host's memory",
        'which a GPU cannot reach. A pointer inside a struct or an array is copied as it is, so what it points to needs a cudaMalloc and a copy of its own.',
      );
}

function stickyError(faults: KernelFault[]): CudaError | undefined {
  const errors = faults.map(({ kind, location, detail }): CudaError | undefined => {
    if (kind === 'assertion') return detail ? 'cudaErrorAssert' : 'cudaErrorLaunchFailure';
    if (kind === 'misaligned') return 'cudaErrorMisalignedAddress';
    const { space, offset = 0, sizeBytes = 0 } = location ?? {};
    const isFar = kind === 'out-of-bounds' && Math.max(-offset, offset - sizeBytes) > FAR_BYTES;
    return kind === 'stack-overflow' || space === 'nowhere' || isFar
      ? 'cudaErrorIllegalAddress'
      : undefined;
  });
  return errors.find(Boolean);
}

export function howToFill(buffer: Buffer): string {
  const { partlyFilled, bytes: size, version } = buffer;
  if (!partlyFilled) {
    return version === 0
      ? `cudaMalloc does not clear memory. Fill ${nameOf(buffer)} with cudaMemcpy or cudaMemset before the launch.`
      : `Earlier launches wrote only a part of ${nameOf(buffer)}, and cudaMalloc does not clear the rest.`;
  }
  const { call, place, bytes: filled } = partlyFilled;
  const hint = [2, 4, 8, 16].includes(size / filled)
    ? ' Sizes are in bytes: multiply the number of elements by sizeof.'
    : '';
  return `The ${call}${onLineOf(place)} filled only ${count(filled)} of its ${count(size)} bytes.${hint}`;
}

/** The explanations know lines by their numbers alone. The facts tell which file each is in. */
function inItsFile(
  { replay: { facts }, place, hasSeveralFiles }: LaunchContext,
  finding: Finding,
): Finding {
  const known = [
    ...facts.faults.flatMap(({ actor, other }) => [...actor.lines, ...(other?.lines ?? [])]),
    ...facts.costs,
  ].filter(isUsersLine);
  const fileOf = (wanted?: number): string | undefined =>
    known.find(({ line }) => line === wanted)?.file;
  const file = hasSeveralFiles ? fileOf(finding.lines?.[0]) : undefined;
  const own = (finding.lines ?? []).filter((line) => !file || (fileOf(line) ?? file) === file);
  const namesLaunch =
    ['host-pointer', 'use-after-free'].includes(finding.code) && place.file === file;
  const lines = unique([...own, ...(namesLaunch && place.line ? [place.line] : [])]);
  return { ...finding, ...(file && { file }), ...(lines.length > 0 && { lines }) };
}

function byFile<Item>(
  { replay, hasSeveralFiles }: LaunchContext,
  itemsOf: (replay: Replay) => Item[],
): Item[] {
  if (!hasSeveralFiles) return itemsOf(replay);
  return [...groupBy(replay.facts.costs, ({ file }) => file)].flatMap(([file, costs]) => {
    const steps = replay.facts.steps.filter(({ place }) => place.file === file);
    return itemsOf({ ...replay, facts: { ...replay.facts, costs, steps } }).map((item) => ({
      ...item,
      file,
    }));
  });
}

export function judgeLaunch(context: LaunchContext): LaunchVerdict {
  const { replay, code, writesForHost } = context;
  const isStored = ({ kind, detail }: KernelFault): boolean =>
    kind === 'unwritten' && detail === 'output';
  const isPadding = (fault: KernelFault): boolean =>
    isStored(fault) &&
    fault.location?.space !== 'global' &&
    code.structCopyLines.includes(lineOf(fault.other) ?? 0);
  const strays = replay.facts.faults.flatMap((fault) => strayFinding(context, fault) ?? []);
  const faults = replay.facts.faults.filter(
    (fault) => !isPadding(fault) && !strayFinding(context, fault),
  );

  const all = hazardsIn(withFaults(replay, faults));
  const certain = writesForHost
    ? all
    : hazardsIn(
        withFaults(
          replay,
          faults.filter((fault) => !isStored(fault)),
        ),
      );
  const ending = endingOf(replay);
  const isAstray = replay.facts.faults.some(
    ({ kind }) => kind === 'out-of-bounds' || kind === 'misaligned',
  );
  const placed = (finding: Finding): Finding => inItsFile(context, finding);
  return {
    findings: [
      ...strays,
      ...certain,
      ...(ending ? [ending] : []),
      ...(isAstray || ending ? [] : adviceOn(replay)),
    ].map(placed),
    latent: all
      .filter(
        ({ code: kind, lines }) =>
          kind === 'uninitialized-read' &&
          !certain.some((each) => each.code === kind && each.lines?.[0] === lines?.[0]),
      )
      .map(placed),
    storesPadding: replay.facts.faults.some(isPadding),
    sticky: stickyError(replay.facts.faults),
    ending,
    costs: byFile(context, costsOf),
    warps: byFile(context, warpsOf),
  };
}
