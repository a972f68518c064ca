import { useMemo } from 'react';
import type { Subject } from '#common/views/charts/figure';
import { followLines } from '#common/views/code/follow-lines';
import { hasThreads } from '#common/views/code/kernel-pictures';
import { explainedRunOf, sourceOfRun } from '#common/views/code/line-notes';
import type { KernelChoice } from '#common/views/code/warp-choice';
import type { Explained } from '../../app/line-links';
import { useIsRunning, useWorkspace } from '../../stores/results';
import { useHeld } from '../../ui/hooks';

/** While the kernel runs again, its last run stays. */
export function useExplained(
  subject: Subject | undefined,
  runOf = explainedRunOf,
): Explained | undefined {
  const run = subject && runOf(subject);
  const source = run && sourceOfRun(subject.snapshot, run);
  const fresh = useMemo(
    () =>
      run && !['pending', 'cancelled'].includes(run.status) && source !== undefined
        ? { run, source }
        : undefined,
    [run, source],
  );
  return useHeld(fresh, useIsRunning());
}

/** What the user chose in the Warp view, carried over to the run that is now on show. */
export function useKernelChoice(explained: Explained | undefined): KernelChoice | undefined {
  const { inKernel } = useWorkspace();
  return useMemo(() => {
    if (!explained) return undefined;
    if (inKernel?.run === explained.run) return inKernel.choice;
    const { line, ...rest } = inKernel?.choice ?? {};
    const wantsThreads = !inKernel || inKernel.choice.finding !== undefined;
    const finding = wantsThreads ? explained.run.findings.findIndex(hasThreads) : -1;
    return {
      ...rest,
      line: inKernel && line && (followLines(inKernel.source, explained.source)(line) ?? line),
      finding: finding < 0 ? undefined : finding,
    };
  }, [explained, inKernel]);
}
