/** The passes that a run must get right before it is `ok`. docs/measuring.md has the reasons. */
import { allowing } from '#common/judging/allowing';
import { judge, type Verification } from '#common/judging/judge';
import { judgeRepeat, type Repeat } from '#common/judging/judge-repeat';
import { judgeProbes, type ProbeCheck } from '#common/judging/judge-probes';
import type { Run } from '#common/model/run';
import type { PassWatcher, Trial } from './trial';

const verdictOf = ({ allowed }: Trial, run: Run, verification: Verification): Run =>
  allowing(judge(run, verification), allowed);

/** Afterwards the problem holds the output that the run's result describes. */
export async function checkRun(trial: Trial, watcher: PassWatcher = {}): Promise<Run> {
  const run = await checkKernel(trial, watcher);
  return run.status === 'ok' && run.ranOn === 'gpu' ? checkCopies(trial, run) : run;
}

/** The other passes copy pageable memory plainly, so any other way gets a pass of its own. */
async function checkCopies(trial: Trial, checked: Run): Promise<Run> {
  const { addon, handle, pace } = trial;
  const copies = await addon.copies(handle);
  if (!copies) return checked;
  const run = { ...checked, copies };
  if (copies === 'pageable') return run;
  await addon.begin(handle, 'impossible');
  await addon.workEndToEnd(handle, pace);
  if (await addon.repeats(handle)) return run;
  const verification = await trial.verify({ timed: true });
  const again = verdictOf(trial, run, verification);
  return again.status === 'ok' ? again : judgeRepeat(run, verification, 'with-copies');
}

async function checkKernel(trial: Trial, watcher: PassWatcher): Promise<Run> {
  const { addon, handle, thorough } = trial;
  const probeCount = thorough ? await addon.probeCount() : 0;
  const passes = probeCount + (trial.wantsSecondPoison ? 2 : 1);
  const progressOf = (pass: number): PassWatcher => ({
    progress: (share) => watcher.progress?.(() => (pass + share()) / passes),
  });

  const probes: ProbeCheck[] = [];
  for (let probe = 0; probe < probeCount; probe++) {
    await trial.pass({ poison: 'impossible', probe }, progressOf(probe));
    probes.push(await addon.checkProbe(handle, probe));
  }

  await trial.pass({ poison: 'impossible' }, { ...watcher, ...progressOf(probeCount) });
  const probed = judgeProbes(verdictOf(trial, trial.run, await trial.verify()), probes);
  if (probed.missedProbe !== undefined) await addon.markProbeMisses(probed.missedProbe);
  const run = allowing(probed.run, trial.allowed);
  if (run.status !== 'ok' || !trial.wantsSecondPoison) return run;

  await trial.pass({ poison: 'ordinary' }, progressOf(passes - 1));
  if (await addon.repeats(handle)) return run;
  const second = verdictOf(trial, run, await trial.verify());
  if (second.status !== 'ok') return allowing(await findCause(trial, run), trial.allowed);
  // It rounds or draws differently each time. A curve belongs to the first pass, a picture to this.
  return run.curve ? run : second;
}

/** Right under one poison and wrong under the other: if that happens again, it is no chance. */
async function findCause(trial: Trial, first: Run): Promise<Run> {
  const again = async (poison: 'impossible' | 'ordinary'): Promise<[Verification, boolean]> => {
    await trial.pass({ poison });
    const verification = await trial.verify();
    return [verification, verdictOf(trial, first, verification).status === 'ok'];
  };
  const [sameStart, stillRight] = await again('impossible');
  if (!stillRight) return judgeRepeat(first, sameStart, 'same-start');
  const [otherStart, nowRight] = await again('ordinary');
  const repeat: Repeat = nowRight ? 'now-and-then' : 'other-poison';
  return judgeRepeat(first, otherStart, repeat);
}

/** Judges a timed pass whose output differs from the verified one. Answers only if it is wrong. */
export async function faultInTimedPass(trial: Trial): Promise<Run | undefined> {
  const verification = await trial.verify({ timed: true });
  if (verdictOf(trial, trial.run, verification).status === 'ok') return undefined;
  return judgeRepeat(trial.run, verification, 'timed');
}
