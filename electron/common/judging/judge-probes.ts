/** What a kernel did on probes: inputs on which float32 rounds nothing, so that no mistake can hide. */
import { matrixResult, type Finding, type Run } from '../model/run';
import { describeWrongCells, type BadCell } from './results/cells/judge-cells';

export interface ProbeCheck {
  /** If so, its cells lie in [1, 2) and use all of a float's bits. */
  testsPrecision: boolean;
  wrong: number;
  firstWrong?: BadCell;
  worstError: number;
}

/** The narrowest float has this many bits. A larger error is no rounding. */
const FEWEST_ROUNDED_BITS = 3;

function lowPrecision(probes: ProbeCheck[]): Finding | undefined {
  const missed = probes.filter(({ testsPrecision, wrong }) => testsPrecision && wrong > 0);
  const bits = Math.floor(-Math.log2(Math.max(0, ...missed.map((each) => each.worstError))));
  // Rounding leaves a number's last bits zero, and other small mistakes do not.
  const isRounded = ({ firstWrong }: ProbeCheck): boolean =>
    Number.isInteger((firstWrong?.value ?? NaN) * 2 ** (bits + 1));
  if (bits < FEWEST_ROUNDED_BITS || !missed.some(isRounded)) return undefined;
  return {
    code: 'low-precision',
    severity: 'error',
    message: `It keeps only ${bits} of a float's 24 bits: a number that is multiplied by 1 comes back rounded. Look for a narrower type on the way, such as half or TF32 (11 bits) or bfloat16 (8).`,
  };
}

/**
 * Adds the probes' verdict to that on the run's own inputs. `missedProbe` is the one whose wrong
 * cells the result now counts, and the heatmap should show.
 */
export function judgeProbes(run: Run, probes: ProbeCheck[]): { run: Run; missedProbe?: number } {
  const wrongBy = (finding: Finding): Run => ({
    ...run,
    status: 'wrong',
    findings: [finding, ...run.findings],
  });
  const rounding = lowPrecision(probes);
  if (rounding) return { run: wrongBy(rounding) };

  const missedProbe = probes.findIndex(({ wrong }) => wrong > 0);
  const [probe, result] = [probes[missedProbe], matrixResult(run)];
  // A mistake that shows on the user's own inputs is better explained by them.
  if (!probe?.firstWrong || !result || run.status !== 'ok') return { run };
  const hint = probe.testsPrecision
    ? 'a step that is not exact'
    : 'a term that is left out or added twice';
  const message = `On test inputs whose sums are exact in any order, ${describeWrongCells(run, probe.wrong, probe.firstWrong)} Look for ${hint}. On this run's own inputs it is lost in the rounding.`;
  const wrong = wrongBy({ code: 'wrong-cells', severity: 'error', message });
  return { run: { ...wrong, result: { ...result, wrong: probe.wrong } }, missedProbe };
}
