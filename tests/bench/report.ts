import { prefixed, times } from '#common/base/format';
import { rateOf } from '#common/measuring/rates';
import { table } from '../../electron/cli/printing/terminal';

/** Prints each figure beside its target. A miss is for a person to judge, so it fails nothing. */
export function report(heading, rows) {
  const lines = rows.map(({ what, measured, target, met }) => [
    what,
    measured,
    target,
    met === undefined ? '' : met ? 'met' : 'MISSED',
  ]);
  console.log(`${heading}\n\n${table(lines, ['What', 'Measured', 'Target', ''])}`);
}

/** Without a target, the figure is only reported. */
export const atLeast = (what, ratio, target, detail) => ({
  what,
  measured: `${times(ratio)} ${detail}`,
  target: target ? `≥ ${times(target, 'round')}` : '',
  met: target ? ratio >= target : undefined,
});

export const atMost = (what, value, target, write) => ({
  what,
  measured: write(value),
  target: `≤ ${write(target, 'round')}`,
  met: value <= target,
});

/** One run's speed over another's. */
export const speedRatio = (ours, theirs) =>
  rateOf(ours, undefined).perSecond / rateOf(theirs, undefined).perSecond;

export function against(what, ours, theirs, target, name = theirs.variant) {
  const rates = [ours, theirs]
    .map((run) => rateOf(run, undefined))
    .map(({ perSecond, unit }) => prefixed(perSecond, unit));
  return atLeast(what, speedRatio(ours, theirs), target, `${name} (${rates.join(' against ')})`);
}
