import { ListChecks } from 'lucide-react';
import { sameJson } from '#common/base/collections';
import { shape } from '#common/base/format';
import type { Pair } from '#common/base/params/param';
import { solutionOf } from '#common/grading/assignment';
import { hasFullMarks, marksOf, scoreOf } from '#common/grading/marks';
import { isUnfinished, methodOf, pointsText } from '#common/grading/report';
import { launchConstantsIn } from '#common/compiling/compiler-input';
import { perform } from '../../app/commands';
import { loadCase } from '../../app/running/testing-cases';
import { useCaseTest, type CaseTest } from '../../stores/case-tests';
import { useProblem, useRequest } from '../../stores/controls';
import { Button } from '../../ui/Button';
import { FindingNote } from '../../ui/FindingNote';
import { CaseList } from './CaseList';

const note = (severity: 'error' | 'warning', message: string) => (
  <FindingNote finding={{ severity, message }} />
);

/** A .cu file carries no controls, so a teacher would launch it otherwise than this test did. */
function BlockWarning({ solution: { kernel, block } }: CaseTest) {
  const usual = useProblem().params.block?.default as Pair;
  const setsBlock = launchConstantsIn(kernel.source).some((name) => name.startsWith('BLOCK'));
  if (!block || setsBlock || sameJson(block, usual)) return null;
  return note(
    'warning',
    `This test took its block of ${shape(block)} from the controls. A .cu file is graded with ${shape(usual)}, unless it defines BLOCK_X and BLOCK_Y.`,
  );
}

export default function CasesView() {
  const [test, now] = [useCaseTest(), solutionOf(useRequest())];
  if (!test) return null;
  const { assignment, solution, results, stop, failure } = test;
  const marks = marksOf(assignment, results);
  const isStale = !sameJson(now?.kernel, solution.kernel);
  const score = `${pointsText(scoreOf(marks), assignment.maxScore)} points`;
  return (
    <>
      <div className="toolbar">
        <h2 className={!isStale && hasFullMarks(marks) ? 'clip good' : 'clip'} aria-live="polite">
          {stop ? 'Testing…' : isUnfinished(marks) ? 'The test was stopped' : score}
        </h2>
        <div className="spacer" />
        {stop ? (
          <Button onClick={() => stop.abort()}>Stop</Button>
        ) : (
          <Button icon={ListChecks} onClick={() => perform('testCases')}>
            Test again
          </Button>
        )}
      </div>
      <div className="case-test" aria-busy={stop !== undefined}>
        {failure && note('error', failure)}
        {isStale && note('warning', 'Your kernel has changed since this test.')}
        <BlockWarning {...test} />
        <CaseList
          marks={marks}
          running={stop && results.length + 1}
          hint="Put this case into the controls, and run it"
          onChoose={(mark) => loadCase(mark.case, now ?? solution)}
        />
      </div>
      <p className="caption">{methodOf(test, results)} Click a case to run it.</p>
    </>
  );
}
