/** The outputs of the last request's runs, so that zooming into a heatmap runs no kernel. */
import { createHash } from 'node:crypto';
import { problemOf } from '#common/model/problems/catalogue';
import { splitParams } from '#common/model/source/own-kernel';
import type { Tile, Window } from '#common/model/tile';
import { isFault, type Addon, type Loadable } from '../addon/addon';
import type { Trial } from '../checking/trial';
import { bytesIn } from '#common/model/problems/layout';
import { picturedArray } from '#common/model/pictured-array';
import { demandOf, type FreeMemory } from '#common/planning/memory';
import type { Plan } from '#common/planning/plan';

/** A writer takes 8 bytes a cell and its line 4, and Electron's allocator refuses a block of 1 GiB. */
const MOST_CELLS = 2 ** 26;

/** A point of a sweep has the same key as that point asked for on its own. */
function keyOf(
  { experiment, problem, variant, params, launch, ranOn, code }: Loadable,
  gpu = -1,
): string {
  const kernel = code && [createHash('sha256').update(code.image).digest('hex'), code.sharedBytes];
  return JSON.stringify([
    experiment,
    problem,
    variant,
    splitParams(params)[0],
    launch,
    ranOn,
    gpu,
    kernel,
  ]);
}

export class KeptPictures {
  private readonly kept = new Map<string, number>();
  private spareBytes = 0;

  constructor(
    private readonly addon: Addon,
    private readonly mostBytes: number,
  ) {}

  /** Forgets them all. The next ones may take a quarter of the host memory that their runs leave. */
  async startAfresh({ host, isShared }: FreeMemory, plans: Plan[]): Promise<void> {
    await this.forget();
    const demands = plans.map(({ footprint }) => demandOf(footprint, isShared).host);
    this.spareBytes = Math.min(this.mostBytes, (host - Math.max(0, ...demands)) / 4);
  }

  async forget(): Promise<void> {
    this.kept.clear();
    this.spareBytes = 0;
    await this.addon.forgetPictures();
  }

  /** Keeps the output that was just verified, if there is room. */
  async keep(trial: Trial, gpu: number | undefined): Promise<void> {
    const { spec, handle, pace, traceable } = trial;
    const key = keyOf(spec, gpu);
    this.kept.delete(key);
    const problem = problemOf(spec);
    const array = picturedArray(trial.run);
    if (!array || !problem.views.includes('heatmap')) return;
    const { rows, cols } = array;
    const bytes =
      bytesIn(spec.native.layout.arrays) +
      (traceable ? (spec.ranOn === 'replay' ? 12 : 8) * rows * cols : 0);
    if (rows * cols > MOST_CELLS || bytes > this.spareBytes) return;

    const whole = { row: 0, col: 0, rowStep: 1, colStep: 1, height: rows, width: cols };
    try {
      const keep = (traced: boolean) => trial.addon.keepPicture(handle, pace, whole, traced);
      this.kept.set(key, (await trial.traced(() => keep(true))) ?? (await keep(false)));
      this.spareBytes -= bytes;
    } catch (error) {
      // The run itself fits, and planning has promised no more than that.
      if (!isFault(error) || error.fault !== 'memory') throw error;
    }
  }

  async tile(spec: Loadable, gpu: number | undefined, window: Window): Promise<Tile | undefined> {
    const picture = this.kept.get(keyOf(spec, gpu));
    if (picture === undefined) return undefined;
    const raw = await this.addon.keptTile(picture, window);
    return { ...raw, window, writers: await this.addon.keptWriters(picture, window) };
  }
}
