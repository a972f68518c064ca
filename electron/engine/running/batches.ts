/** Runs with the same data share one open problem, so that their inputs are generated once. */
import { groupBy } from '#common/base/collections';
import { problemOf } from '#common/model/problems/catalogue';
import { cellsPastEnd } from '#common/model/geometry';
import { combined, fits, type Footprint, type FreeMemory } from '#common/planning/memory';
import type { Plan } from '#common/planning/plan';
import type { Spec } from '#common/model/run';

const RED_ZONE_BYTES = 64 * 1024;
const WIDEST_RED_ZONE_BYTES = 32 * 2 ** 20;

export type NumberedPlan = Plan & { index: number };

function dataKey(spec: Spec): string {
  const { experiment, params } = spec;
  const data = Object.entries(problemOf(spec).params).filter(([, { scope }]) => scope === 'data');
  return JSON.stringify([
    experiment,
    data.map(([name]) => params[name]),
    problemOf(spec).layout(params),
  ]);
}

/** Wide enough to catch what an unguarded launch writes, within reason. */
export function redZoneFor(specs: Spec[]): number {
  const reaches = specs.map((spec) =>
    spec.launch && spec.params.guard === false
      ? 4 * cellsPastEnd(problemOf(spec).domain(spec.params), spec.launch)
      : 0,
  );
  const zones = Math.ceil(Math.max(1, ...reaches) / RED_ZONE_BYTES);
  return Math.min(zones * RED_ZONE_BYTES, WIDEST_RED_ZONE_BYTES);
}

/** A problem whose runs do not fit in memory together is opened more than once. */
export function batchesOf(plans: NumberedPlan[], freeMemory: FreeMemory): NumberedPlan[][] {
  return [...groupBy(plans, ({ run }) => dataKey(run)).values()].flatMap((group) => {
    const batches: { plans: NumberedPlan[]; footprint: Footprint }[] = [];
    for (const plan of group) {
      const batch = batches.find(({ footprint }) =>
        fits(combined(footprint, plan.footprint), freeMemory),
      );
      if (batch)
        Object.assign(batch, {
          plans: [...batch.plans, plan],
          footprint: combined(batch.footprint, plan.footprint),
        });
      else batches.push({ plans: [plan], footprint: plan.footprint });
    }
    return batches.map((batch) => batch.plans);
  });
}
