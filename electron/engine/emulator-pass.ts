import type { Facts } from '#common/model/facts';
import { isHopeless, type ReplayScope } from '#common/planning/replay-scope';
import type { Addon, Handle, Poison } from './addon';

/** Long enough that the cores seldom wait for a slice's last block. */
const SLICE_MS = 250;

const FIRST_SLICE = 4;

export interface PassOrder {
  scope: ReplayScope & { blockLimitMs: number };
  poison?: Poison;
  probe?: number;
  budgetSeconds: number;
  progress?: (share: () => number) => void;
}

export interface PassOutcome {
  facts: Facts;
  /** A fault ended the launch, or it was given up as too slow. */
  endedEarly: boolean;
}

/** One launch on the emulator. How it is cut into slices changes nothing in its outcome. */
export async function emulatorPass(
  addon: Addon,
  handle: Handle,
  { scope, poison = 'impossible', probe, budgetSeconds, progress }: PassOrder,
): Promise<PassOutcome> {
  await addon.setScope(handle, scope);
  await addon.begin(handle, poison, probe);
  const blocks = await addon.units(handle);
  let [done, slice, elapsedMs, endedEarly] = [0, FIRST_SLICE, 0, false];
  while (done < blocks && !endedEarly) {
    const end = Math.min(blocks, done + slice);
    const ms = await addon.work(handle, done, end);
    [done, elapsedMs] = [end, elapsedMs + ms];
    if (ms < SLICE_MS) slice *= ms < SLICE_MS / 8 ? 8 : 2;
    progress?.(() => end / blocks);
    endedEarly = (await addon.stopped(handle)) || isHopeless(elapsedMs, done / blocks, budgetSeconds);
  }
  return { facts: await addon.facts(handle), endedEarly };
}
