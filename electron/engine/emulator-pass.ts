import type { BlockLimits, Facts } from '#common/model/facts';
import { isHopeless, type ReplayScope } from '#common/planning/replay-scope';
import type { Addon, Handle, Poison } from './addon';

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
  const { scope, poison = 'impossible', probe, budgetSeconds, progress } = order;
  await addon.setScope(handle, scope);
  await addon.begin(handle, poison, probe);
  const blocks = await addon.units(handle);
  let [done, slice, elapsedMs, stopped] = [0, FIRST_SLICE, 0, false];
  while (done < blocks && !stopped) {
    if (isHopeless(elapsedMs, done / blocks, budgetSeconds)) return undefined;
    const end = Math.min(blocks, done + slice);
    const ms = await workWithin(addon, order, addon.work(handle, done, end));
    if (ms === Infinity) return undefined;
    [done, elapsedMs, stopped] = [end, elapsedMs + ms, await addon.stopped(handle)];
    if (ms < SLICE_MS) slice *= ms < SLICE_MS / 8 ? 8 : 2;
    progress?.(() => end / blocks);
  }
  return { facts: await addon.facts(handle), stopped };
}
