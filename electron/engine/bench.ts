import type { Facilities } from '#common/machine';
import { chooseTarget, type Target } from '#common/planning/availability';
import type { Room } from '#common/planning/memory';
import { planRequest, type Plan } from '#common/planning/plan';
import type { Job } from '#common/protocol/engine';
import { readRequest } from '#common/request';
import type { Kernel, Spec } from '#common/run';
import type { Addon } from './addon';
import { redZoneFor } from './batches';
import { freeHostBytes } from './environment';

/** The addon, with the state that it holds: the selected GPU, and the open problem. */
export class Bench {
  private selected: number | undefined;
  private isOpen = false;
  /** What was free before the open problem took its share. */
  private readonly rooms = new Map<number | undefined, Room>();
  /** Counts the problems that have been closed. A handle lasts while this stays the same. */
  generation = 0;

  constructor(
    readonly addon: Addon,
    readonly facilities: Facilities,
    private readonly profiling: boolean,
  ) {}

  async plan({ request, options }: Job): Promise<{ target: Target; room: Room; plans: Plan[] }> {
    const target = chooseTarget(this.facilities, options.device);
    const room = await this.roomOn(target.ordinal);
    const plans = await planRequest(readRequest(request), {
      variants: this.facilities.variants,
      target,
      room,
      inspect: (spec) => this.addon.inspect(spec),
      kernelOf: (spec) => this.kernelOf(spec, target.ordinal),
    });
    return { target, room, plans };
  }

  /** Opens the problem that these runs share. */
  async open([first, ...others]: [Spec, ...Spec[]], { ordinal }: Target): Promise<void> {
    // Red zones would hide overruns from compute-sanitizer.
    const redZone = this.profiling ? 0 : redZoneFor([first, ...others]);
    await this.close();
    this.isOpen = true;
    this.selected = ordinal ?? this.selected;
    if (ordinal !== undefined) await this.addon.selectGpu(ordinal);
    await this.addon.open(first.experiment, first.params, redZone, ordinal !== undefined);
  }

  async close(): Promise<void> {
    this.generation++;
    await this.addon.close();
    this.isOpen = false;
  }

  private async roomOn(ordinal: number | undefined): Promise<Room> {
    const known = this.rooms.get(ordinal);
    if (known && this.isOpen) return known;
    const gpu =
      ordinal === undefined ? 0 : await this.onGpu(ordinal, () => this.addon.freeGpuBytes());
    const room = { host: freeHostBytes(), gpu };
    this.rooms.set(ordinal, room);
    return room;
  }

  private async kernelOf(spec: Spec, ordinal = 0): Promise<Kernel | undefined> {
    const facts = await this.onGpu(ordinal, () => this.addon.kernelFacts(spec));
    if (!facts) return undefined;
    const { registers, sharedBytes, localBytes, maxThreadsPerBlock } = facts;
    return { registers, sharedBytes, localBytes, maxThreadsPerBlock };
  }

  /** The three jobs are queued at once, so no job of a run under way can come between them. */
  private async onGpu<Result>(ordinal: number, job: () => Promise<Result>): Promise<Result> {
    const [, result] = await Promise.all([
      this.addon.selectGpu(ordinal),
      job(),
      this.addon.selectGpu(this.selected ?? ordinal),
    ]);
    return result;
  }
}
