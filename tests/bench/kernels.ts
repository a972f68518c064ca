/** `npm run bench`: our kernels against their yardsticks, each pair in turns within one request. */
import { machineFacts } from '#common/describe';
import { prefixed, times } from '#common/format';
import { rateOf } from '#common/measuring/rates';
import { testLab } from '../support/lab';
import { report } from './report';

const ROWS = [
  ['fill 16384²', 'fill', { size: 16_384 }, 'library', 0.95],
  ['add 16384², float32', 'add', { size: 16_384, type: 'float32' }, 'library', 0.95],
  ['add 16384², int32', 'add', { size: 16_384 }, 'library', 0.95],
  ['pi, 1e10 samples', 'pi', { samples: 1e10 }, 'library', 1],
  ['matmul 4096²', 'matmul', { size: 4096 }, 'library', 0.7],
  ['transfer, 256 MiB to the device', 'transfer', { size: 8192 }, 'naive', 2],
];

async function main() {
  const lab = testLab('gpu');
  const rows = [];
  let machine;
  try {
    for (const [what, experiment, params, yardstick, target] of ROWS) {
      const snapshot = await lab.snapshot(
        { experiment, params, variants: ['tuned', yardstick] },
        { budgetSeconds: 3 },
      );
      const failure = snapshot.runs.find(({ status }) => status !== 'ok');
      if (failure)
        throw new Error(
          `${what}: ${failure.variant} is ${failure.status}. ${failure.findings[0]?.message}`,
        );
      const [ours, theirs] = snapshot.runs.map((run) => rateOf(run, snapshot.machine.gpu));
      const ratio = ours.perSecond / theirs.perSecond;
      const measured = `${times(ratio)} ${yardstick} (${prefixed(ours.perSecond, ours.unit)} against ${prefixed(theirs.perSecond, theirs.unit)})`;
      rows.push({ what, measured, target: times(target, 'round'), met: ratio >= target });
      machine = snapshot.machine;
    }
  } finally {
    await lab.stop();
  }
  report(
    machineFacts(machine)
      .map((fact) => fact.join(': '))
      .join('\n'),
    rows,
  );
}

void main();
