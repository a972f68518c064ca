import { Ban, Check, CircleMinus, Clock, X, type LucideIcon } from 'lucide-react';
import { memo, useMemo, type ReactNode } from 'react';
import type { Subject } from '#common/views/charts/figure';
import { variantColour } from '#common/views/charts/theme';
import { describeCheck, describeLaunch, describeRun } from '#common/model/describe';
import { describeResult } from '#common/judging/results/kinds';
import type { Finding, Run, Status } from '#common/model/run';
import { columnsOf, type Column } from '#common/views/tables/table';
import { applyFix } from '../../app/running/running';
import { useTheme } from '../../stores/app';
import { useHasKernel } from '../../stores/controls';
import { FindingNote } from '../../ui/FindingNote';
import { focusOn } from './subject';
import { isTooSmallToRate } from '#common/measuring/rates';
import { Term } from '../../ui/Term';

const STATUS_ICONS: Partial<Record<Status, LucideIcon>> = {
  ok: Check,
  wrong: X,
  failed: X,
  refused: Ban,
};
/** These have room in the details under the table. */
const LEFT_OUT = ['launch', 'result'];
const RATES = ['spread', 'rate', 'share', 'speedup', 'endToEndSpeedup'];

function Verdict({ run: { status } }: { run: Run }) {
  const waiting = status === 'pending';
  const Icon = waiting ? Clock : (STATUS_ICONS[status] ?? CircleMinus);
  return (
    <span className="verdict" data-status={waiting ? 'waiting' : status}>
      <Icon size={13} strokeWidth={2.5} aria-hidden />
      {waiting ? 'waiting' : status}
    </span>
  );
}

function Row({
  run,
  columns,
  focused,
  name,
}: {
  run: Run;
  columns: Column[];
  focused: boolean;
  name: string;
}) {
  const theme = useTheme();
  const special: Record<string, ReactNode> = {
    status: <Verdict run={run} />,
    variant: (
      <button className="variant" aria-pressed={focused} aria-label={name}>
        <span className="swatch" style={{ background: variantColour(run.variant, theme) }} />
        {run.variant}
      </button>
    ),
  };
  return (
    <tr
      className={focused ? 'focused' : undefined}
      data-variant={run.variant}
      onClick={() => focusOn(run)}
    >
      {columns.map(({ key, cell, numeric }) => (
        <td key={key} className={numeric ? 'numeric' : undefined}>
          {special[key] ?? cell(run)}
        </td>
      ))}
    </tr>
  );
}

/** The controls show what planning found. */
const isUnderTable = ({ param, severity }: Finding): boolean => !param || severity === 'error';

interface DetailsProps {
  run: Run;
  name: string;
  /** What the banner says already. */
  said?: string;
  isTooSmall: boolean;
  /** The same for every row, or a click on one would move the table. */
  isRoomy: boolean;
}

function Details({ run, name, said, isTooSmall, isRoomy }: DetailsProps) {
  const facts = [
    describeResult(run) || run.status,
    describeCheck(run),
    describeLaunch(run) && `grid ${describeLaunch(run)}`,
    isTooSmall && run.timing && 'too small for a rate or a speedup',
  ].filter(Boolean);
  const hasEditor = useHasKernel();
  // The banner shows the gravest, and the editor what has a line.
  const findings = run.findings
    .filter(isUnderTable)
    .filter(({ message, lines }) => !said?.includes(message) && !(hasEditor && lines?.length));
  return (
    <div
      className={isRoomy ? 'details roomy' : 'details'}
      tabIndex={0}
      role="group"
      aria-label="The chosen run"
    >
      <p className={findings.length > 0 ? 'clip' : undefined} title={facts.join(' · ')}>
        <b>{name}</b> <span className="muted">{facts.join(' · ')}</span>
      </p>
      {findings.map((finding) => (
        <FindingNote key={finding.message} finding={finding} onFix={applyFix} />
      ))}
    </div>
  );
}

export const ResultsTable = memo(function ResultsTable({
  subject,
  said,
}: {
  subject: Subject;
  said?: string;
}) {
  const { snapshot, baseline, focus: shown } = subject;
  const isTooSmall = isTooSmallToRate(snapshot.request);
  const columns = useMemo(() => {
    const leftOut = isTooSmall ? [...LEFT_OUT, ...RATES] : LEFT_OUT;
    return columnsOf(snapshot, baseline).filter(({ key }) => !leftOut.includes(key));
  }, [snapshot, baseline, isTooSmall]);
  return (
    <>
      <div className="runs">
        <table aria-label="Results">
          <thead>
            <tr>
              {columns.map(({ key, heading, term, numeric }) => (
                <th key={key} className={numeric ? 'numeric' : undefined}>
                  {term ? <Term of={term}>{heading}</Term> : heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {snapshot.runs.map((run, index) => (
              <Row
                key={index}
                run={run}
                columns={columns}
                focused={run === shown}
                name={describeRun(snapshot.request, run)}
              />
            ))}
          </tbody>
        </table>
      </div>
      {shown && (
        <Details
          run={shown}
          name={describeRun(snapshot.request, shown)}
          said={said}
          isTooSmall={isTooSmall}
          isRoomy={snapshot.runs.some(
            ({ result, findings }) => result && findings.some(isUnderTable),
          )}
        />
      )}
    </>
  );
});
