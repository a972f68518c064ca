/** Cuts long work into launches of about 100 ms, for progress, cancel and display watchdogs. */
import { clamp } from '../base/collections';

const SLICE_MS = 100;
/** A slice this long is mostly work, and not the cost of starting it. */
const TELLING_MS = 15;
/** A CPU sample repeats shorter work until it lasts this long, far above the clock's step. */
const SHORTEST_SAMPLE_MS = 0.2;
/** The effort that even a slow device gets through in a moment. */
const SAFE_EFFORT = { gpu: 2 ** 31, cpu: 2 ** 23, replay: 2 ** 23 };

export interface Pace {
  /** Units of work in one launch. */
  slice: number;
  /** Passes in one CPU sample. */
  repeats: number;
}

interface Probe {
  units: number;
  ms: number;
}

export const firstProbe = (
  units: number,
  effort: number,
  ranOn: keyof typeof SAFE_EFFORT,
): number => clamp(Math.floor((units * SAFE_EFFORT[ranOn]) / effort), 1, units);

/** How many units to try next, or undefined once the probes tell enough. */
function nextProbe(probes: Probe[], units: number): number | undefined {
  const [last, before] = [probes.at(-1), probes.at(-2)];
  if (!last || last.units === units) return undefined;
  // Until the device is full, more units take no longer, and the time says nothing of the whole.
  const scaling = before !== undefined && last.ms >= TELLING_MS && last.ms >= 2.5 * before.ms;
  return scaling ? undefined : Math.min(units, last.units * 4);
}

export const projectedMs = (probe: Probe, units: number): number =>
  (probe.ms * units) / probe.units;

export function paceFrom(probe: Probe, units: number): Pace {
  const passMs = projectedMs(probe, units);
  const slices = passMs <= 1.5 * SLICE_MS ? 1 : Math.ceil(passMs / SLICE_MS);
  // A slice smaller than the last probe but one would leave part of the device idle.
  return { slice: Math.max(Math.ceil(units / slices), Math.ceil(probe.units / 4)), repeats: 1 };
}

interface Probing {
  units: number;
  first: number;
  /** Does the work's first `size` units, and says how long that took. */
  timeOf: (size: number) => Promise<number>;
  /** Undoes what makes work quicker a second time, such as pages that have migrated. */
  rewind: () => Promise<void>;
}

/** Tries a growing part of the work. Returns the first probe that tells how long all of it takes. */
export async function tellingProbe({ units, first, timeOf, rewind }: Probing): Promise<Probe> {
  const probes: Probe[] = [];
  for (let size: number | undefined = first; size; size = nextProbe(probes, units)) {
    const probe = { units: size, ms: await timeOf(size) };
    probes.push(probe);
    // One stall must not get every sample cut up: cuBLAS loads a kernel for each new shape, and is
    // slower on a product in parts.
    const wouldCut = !nextProbe(probes, units) && paceFrom(probe, units).slice < units;
    if (!wouldCut) continue;
    await rewind();
    probe.ms = Math.min(probe.ms, await timeOf(size));
  }
  return probes.at(-1) as Probe;
}

export const repeatsFor = (passMs: number): number =>
  clamp(Math.ceil(SHORTEST_SAMPLE_MS / passMs), 1, 10_000);

/** Where the slices of a pass end. With `perDecade`, also at steps that are even on a log axis. */
export function* sliceEnds(units: number, slice: number, perDecade = 0): Generator<number> {
  const growth = perDecade > 0 ? 10 ** (1 / perDecade) : Infinity;
  for (let end = 0; end < units;) {
    const logStep = perDecade > 0 ? Math.max(end + 1, Math.round(end * growth)) : Infinity;
    end = Math.min(units, end + slice, logStep);
    yield end;
  }
}
