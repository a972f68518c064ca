import type { BlockLimits, Facts } from '#common/model/facts';
import { isHopeless, type ReplayScope } from '#common/planning/replay-scope';
import type { Addon, Handle, Poison } from './addon';
import { firstProbe, projectedMs, tellingProbe } from '#common/measuring/pacing';

const FIRST_SLICE = 4;
/** Long enough that the cores seldom wait for a slice's last block. */
const SLICE_MS = 250;
/** A slice may start again on one core, and still run into the limit of one block. */
const BLOCK_LIMITS_IN_A_SLICE = 3;

export interface PassOrder {
  scope: ReplayScope & BlockLimits;
  poison?: Poison;
  probe?: number;
  budgetSeconds: number;
  signal: AbortSignal;
  progress?: (share: () => number) => void;
  /** The pass waits for `reached` whenever it has run one of these numbers of blocks. */
  stops?: { at: (blocks: number) => Iterable<number>; reached: (done: number) => Promise<void> };
}

/** `stopped`: a fault ended the launch. There is no outcome if it was given up as too slow. */
export type PassOutcome = { facts: Facts; stopped: boolean } | undefined;

/** Answers with the milliseconds that some blocks took, or with Infinity if they had to be cut off. */
async function workWithin(
  addon: Addon,
  { scope, signal }: PassOrder,
  work: Promise<number>,
): Promise<number> {
  let isCutOff = false;
  const timer = setTimeout(() => {
    isCutOff = true;
    addon.setCancelled(true);
  }, BLOCK_LIMITS_IN_A_SLICE * scope.blockLimitMs);
  try {
    return await work;
  } catch (error) {
    if (isCutOff && !signal.aborted) return Infinity;
    throw error;
  } finally {
    clearTimeout(timer);
    if (isCutOff) addon.setCancelled(signal.aborted);
  }
}

/** One launch on the emulator. How it is cut into slices changes nothing in its outcome. */
export async function emulatorPass(
  addon: Addon,
  handle: Handle,
  order: PassOrder,
): Promise<PassOutcome> {
  const { scope, poison = 'impossible', probe, budgetSeconds, progress, stops } = order;
  await addon.setScope(handle, scope);
  await addon.begin(handle, poison, probe);
  const blocks = await addon.units(handle);
  let [done, slice, elapsedMs, stopped] = [0, FIRST_SLICE, 0, false];
  for (const stop of stops?.at(blocks) ?? [blocks]) {
    while (done < stop && !stopped) {
      if (isHopeless(elapsedMs, done / blocks, budgetSeconds)) return undefined;
      const end = Math.min(stop, done + slice);
      const ms = await workWithin(addon, order, addon.work(handle, done, end));
      if (ms === Infinity) return undefined;
      if (ms < SLICE_MS && end - done === slice) slice *= ms < SLICE_MS / 8 ? 8 : 2;
      [done, elapsedMs, stopped] = [end, elapsedMs + ms, await addon.stopped(handle)];
      progress?.(() => end / blocks);
    }
    if (!stopped) await stops?.reached(done);
  }
  return { facts: await addon.facts(handle), stopped };
}

/** How long a pass without the analyses would take, judged from its first blocks. */
export async function expectedPassMs(
  addon: Addon,
  handle: Handle,
  effort: number,
  setting: BlockLimits & Pick<ReplayScope, 'forgetsWriters'>,
): Promise<number> {
  await addon.setScope(handle, { analysed: [], skipsOthers: false, ...setting });
  await addon.begin(handle, 'impossible');
  const units = await addon.units(handle);
  // The emulator goes on from where it is, so the probes add up to the last of them.
  let [done, elapsedMs] = [0, 0];
  const timeOf = async (size: number): Promise<number> => {
    elapsedMs += await addon.work(handle, done, size);
    done = size;
    return elapsedMs;
  };
  const first = firstProbe(units, effort, 'replay');
  return projectedMs(
    await tellingProbe({ units, first, timeOf, rewind: () => Promise.resolve() }),
    units,
  );
}
