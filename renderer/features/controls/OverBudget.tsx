import { groupBy } from '#common/base/collections';
import { describeRun } from '#common/model/describe';
import { plural } from '#common/base/format';
import { applyFix, isStale } from '../../app/running/running';
import { useControls, useRequest } from '../../stores/controls';
import { useWorkspace } from '../../stores/results';
import { FindingNote } from '../../ui/FindingNote';

/** How long the runs over the budget take, whether they were skipped or are going on regardless. */
export function OverBudget() {
  const { result } = useWorkspace();
  const request = useRequest();
  const options = useControls((state) => state.options);
  if (result?.options === undefined || isStale(result, request, options)) return null;
  const found = result.snapshot.runs.flatMap((run) =>
    run.findings.filter(({ code }) => code === 'over-budget').map((finding) => ({ run, finding })),
  );
  if (found.length === 0) return null;
  return (
    <div className="over-budget" role="status" tabIndex={0}>
      {[...groupBy(found, ({ run }) => run.variant)].map(([variant, [first, ...rest]]) => {
        if (!first) return null;
        const more = rest.length > 0 ? `, and ${plural(rest.length, 'other point')}` : '';
        const message = `${describeRun(request, first.run)}${more}: ${first.finding.message}`;
        return (
          <FindingNote key={variant} finding={{ ...first.finding, message }} onFix={applyFix} />
        );
      })}
    </div>
  );
}
