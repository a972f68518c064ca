/** Which runs wait for which, and which are too long to run, by how long a pass is expected to take. */
import { duration, plural } from '../base/format';
import type { Job } from '../model/request-schema';
import { type Run, cutShort } from '../model/run';

const QUICK_MS = 100;
/** A run waits for others that are up to this many times slower. */
const LIKE_SPEED = 4;

export const isQuick = (passMs: number): boolean => passMs <= QUICK_MS;

/** The quickest first. */
export function groupsOfLikeSpeed<Item>(items: Item[], msOf: (item: Item) => number): Item[][] {
  const groups: [Item, ...Item[]][] = [];
  for (const item of [...items].sort((a, b) => msOf(a) - msOf(b))) {
    const group = groups.at(-1);
    if (group && msOf(item) <= LIKE_SPEED * msOf(group[0])) group.push(item);
    else groups.push([item]);
  }
  return groups;
}

const LONG_UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

/** A wait that was judged from a part of the work, in words that cannot pass for a measurement. */
export function roughly(ms: number): string {
  const twoDigits = (value: number): number => Number(value.toPrecision(2));
  const [unit, unitMs] = LONG_UNITS.find(([, each]) => ms >= 2 * each) ?? [];
  return `about ${unit ? plural(twoDigits(Math.round(ms / unitMs)), unit) : duration(twoDigits(ms), 'round')}`;
}

/** A kernel that was asked for by name runs however long it takes, unless it is part of a sweep. */
export function overBudget({ request, options }: Job, run: Run, passMs: number): Run | undefined {
  const budgetMs = options.budgetSeconds * 1000;
  const insisted = run.ranOn !== 'cpu' && request.variants && !request.sweep;
  if (insisted || passMs <= budgetMs) return undefined;
  const where = run.ranOn === 'replay' ? ' to replay on this CPU' : '';
  return cutShort({ ...run, findings: [] }, 'skipped', {
    code: 'over-budget',
    severity: 'note',
    message: `One pass would take ${roughly(passMs)}${where}, which is longer than the budget of ${duration(budgetMs, 'round')}. Raise the budget to run it.`,
  });
}
