/** Whether a snapshot holds the runs that its request makes, and no others. */
import { unique } from '../base/collections';
import { describeRun } from '../model/describe';
import type { Snapshot } from '../files/snapshot';
import { count, list } from '../base/format';
import { CUSTOM } from '../model/source/own-kernel';
import type { Variant } from '../model/machine';
import { variantsFor } from '../planning/plan';
import type { Run } from '../model/run';
import { pointsOf } from '../model/sweep';
import { raised } from '../judging/results/objection';
import { variantsOf } from '../model/variants';

/** Enough to recognise a mistake by. A file may name thousands. */
const MOST_NAMED = 3;

function named(names: string[]): string {
  const rest = names.length - MOST_NAMED;
  return list([...names.slice(0, MOST_NAMED), ...(rest > 0 ? [`${count(rest)} more`] : [])]);
}

const variantsIn = (runs: Run[]): string[] => unique(runs.map(({ variant }) => variant));

/** Every point must have one run of each variant. */
export function gapsIn({ request, runs }: Snapshot): string[] {
  const points = pointsOf(request);
  const variants = request.variants ?? variantsIn(runs);
  const keyOf = (variant: string, at: number[] = []) => `${variant} ${at.join()}`;
  const asked = new Set(variants);
  const found = new Set(
    runs.filter(({ variant }) => asked.has(variant)).map(({ variant, at }) => keyOf(variant, at)),
  );
  const [wanted, spare] = [points.length * variants.length, runs.length - found.size];

  const firstMissing = (): string | undefined => {
    for (const { at } of points) {
      const variant = variants.find((name) => !found.has(keyOf(name, at)));
      if (variant !== undefined) return describeRun(request, { variant, at } as Run);
    }
    return undefined;
  };
  return raised([
    found.size < wanted &&
      `Its request makes ${count(wanted)} runs, and it has ${count(found.size)}. The first that is missing is ${firstMissing()}.`,
    spare > 0 && `Its request does not make ${count(spare)} of its runs.`,
    variants.includes(CUSTOM) &&
      !request.kernel &&
      'It has a run of its own kernel, but no kernel.',
  ]);
}

/** Where its variants are not those that this Warpscope would run. Another version may differ. */
export function strangeVariants({ request, runs, machine }: Snapshot, all: Variant[]): string[] {
  const found = variantsIn(runs);
  const own = variantsOf(request, all);
  const unknown = found.filter((name) => !own.some((variant) => variant.name === name));
  const cpuOnly = !machine.gpu && runs.every(({ ranOn }) => ranOn !== 'gpu');
  const missing = request.variants
    ? []
    : variantsFor(request, all, cpuOnly)
        // Before there was an emulator, only a GPU ran those.
        .filter(({ kind }) => !cpuOnly || kind !== 'fixed' || runs.some(({ costs }) => costs))
        .map(({ name }) => name)
        .filter((name) => !found.includes(name));
  return raised([
    unknown.length > 0 && `This Warpscope has no variant ${named(unknown)}.`,
    missing.length > 0 && `Its request also runs ${named(missing)}, which it lacks.`,
  ]);
}
