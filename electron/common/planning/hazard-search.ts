/** A server has the GPU, and the user's own computer the emulator. What that saw travels with the request. */
import type { ProblemReplay } from '../model/facts';
import type { NoReplay } from '../model/replayable';
import type { Run } from '../model/run';
import { noReplayFinding } from './plain-kernel';
import type { Plan } from './plan';

export type HazardSearch = Pick<Run, 'variant' | 'at'> &
  ({ replay: ProblemReplay } | { unavailability: NoReplay });

const NO_REPLAY_CODES = ['no-clang', 'unsupported'];

/** Why a run that planning has settled was not replayed. */
export function whyNotSearched({ findings }: Run): NoReplay {
  const { code, message, lines } = findings.find(({ severity }) => severity !== 'warning') ?? {};
  return {
    code: code === 'no-clang' ? code : 'unsupported',
    reason: message ?? 'The replay did not start.',
    line: lines?.[0],
  };
}

/** The search stands in for the one that this machine would make, or could not make. */
export function withHazardSearch(plan: Plan, searches: HazardSearch[] = []): Plan {
  const { run } = plan;
  const search = searches.find(
    ({ variant, at }) => variant === run.variant && String(at) === String(run.at),
  );
  if (!search || run.ranOn !== 'gpu' || run.status !== 'pending') return plan;
  const others = run.findings.filter(({ code }) => !NO_REPLAY_CODES.includes(code));
  if ('replay' in search)
    return { ...plan, run: { ...run, findings: others }, replay: search.replay };
  const findings = [noReplayFinding(search.unavailability, true), ...others];
  return plan.outline ? plan : { ...plan, run: { ...run, findings } };
}
