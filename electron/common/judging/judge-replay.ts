/** What a replay adds to the verdict on a run's output. */
import { adviceOn, flood } from '../explaining/advice';
import { costsOf } from '../explaining/costs';
import { endingOf } from '../explaining/endings';
import { hazardsIn } from '../explaining/hazards';
import { unusedDimension } from '../explaining/unused-dimension';
import { count, plural } from '../base/format';
import type { ProblemReplay } from '../model/facts';
import { area } from '../model/geometry';
import type { Finding, Run } from '../model/run';
import { excused, isError } from './allowing';

const STRAY_ACCESSES = ['out-of-bounds', 'misaligned-access'];
const WRONG_OUTPUT = ['unwritten-cells', 'wrong-cells', 'wrong-hits'];

const partial = (message: string): Finding => ({
  code: 'partial-replay',
  severity: 'note',
  message,
});

function whatWasLeftOut(
  { ranOn, result }: Run,
  { facts, launch }: ProblemReplay,
): Finding | undefined {
  const blocks = area(launch.grid);
  const some = `${count(facts.blocksAnalysed)} of its ${plural(blocks, 'block')}`;
  if (ranOn === 'replay' && !result) {
    return partial(
      `This launch is too large to replay whole, so only ${some} were looked at. That can find a mistake and count costs, but cannot show that the output is right. Use a smaller size, or raise the budget if memory allows.`,
    );
  }
  if (facts.blocksAnalysed >= blocks) return undefined;
  return partial(
    ranOn === 'gpu'
      ? `Hazards were looked for, and costs counted, in a replay of ${some}.`
      : `Every block ran and the whole output was checked, but races in shared memory, unwritten values and costs were looked for in only ${some}. At a smaller size, all are.`,
  );
}

/** The emulator is slower than a GPU, and runs only some blocks, so the GPU has the last word. */
function endingBesideGpu({ status, findings }: Run, ending: Finding): Finding {
  const timedOut = findings.some(({ code }) => code === 'kernel-timeout');
  const agrees = status === 'failed' && timedOut === (ending.code === 'kernel-timeout');
  if (agrees || !isError(ending)) return ending;
  const where = ending.lines ? ` on line ${ending.lines[0]}` : '';
  return partial(
    `The replay that looks for hazards ended early${where}, so it may have missed some. A smaller size may get through.`,
  );
}

function statusOf(run: Run, findings: Finding[], ending: Finding | undefined): Run['status'] {
  if (run.status === 'failed' || (ending && isError(ending))) return 'failed';
  if (findings.some(isError)) return 'wrong';
  return ending && run.ranOn === 'replay' ? 'unavailable' : run.status;
}

/** The guess that a finding replaces may know which control mends it. */
function withFixOf({ findings }: Run, finding: Finding): Finding {
  const { param, fix } = findings.find(({ code }) => code === finding.code) ?? {};
  return fix ? { ...finding, param, fix } : finding;
}

/**
 * `run` is as its output or its GPU left it, or `skipped` if it has no output. A finding with a line
 * replaces a guess of the same code, and comes before the wrong cells that it explains.
 */
export function judgeReplay(run: Run, replay: ProblemReplay, allowed: readonly string[] = []): Run {
  const stop = endingOf(replay);
  const ending = stop && run.ranOn === 'gpu' ? endingBesideGpu(run, stop) : stop;
  const isOutputWrong = run.findings.some(({ code }) => WRONG_OUTPUT.includes(code));
  const unused = isOutputWrong ? unusedDimension(replay) : undefined;
  // Threads that differ only in y are bound to meet.
  const leavesCells =
    run.findings.some(({ code }) => code === 'unwritten-cells') &&
    !run.findings.some(({ code }) => code === 'grid-too-small');
  const hazards = hazardsIn(replay, leavesCells).filter(
    ({ code }) => !unused || code !== 'same-value-race',
  );
  const found = [
    unused,
    ...hazards,
    ending,
    // A stray access is not carried out, so its counts say nothing of the mended kernel's.
    ...(hazards.some(({ code }) => STRAY_ACCESSES.includes(code)) ? [] : adviceOn(replay)),
    flood(replay),
    stop ? undefined : whatWasLeftOut(run, replay),
  ]
    .filter((finding) => finding !== undefined)
    .map((finding) => withFixOf(run, finding));
  const standing = run.findings.filter(({ code }) => !found.some((each) => each.code === code));
  const findings = excused(
    [...found.filter(isError), ...standing, ...found.filter((each) => !isError(each))],
    allowed,
  );
  const { printed } = replay.facts;
  return {
    ...run,
    status: statusOf(run, findings, ending),
    findings,
    costs: costsOf(replay),
    ...(run.ranOn === 'replay' && printed && { printed }),
  };
}
