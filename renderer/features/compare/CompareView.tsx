import { FolderOpen, GitCompareArrows, X } from 'lucide-react';
import { useMemo } from 'react';
import { provenance, type Subject } from '#common/views/charts/figure';
import { MOST_ROWS, overlayFigure } from '#common/views/charts/overlay';
import { compareSnapshots } from '#common/views/tables/compare';
import {
  newlyWrong,
  NOISE_NOTE,
  NOTHING_TO_PAIR,
  pairTablesOf,
  someOf,
  type PairTable,
} from '#common/views/tables/compare-table';
import { nameOf } from '#common/views/exports/file-name';
import { readSnapshot, type Snapshot } from '#common/files/snapshot';
import { dateWriter } from '#common/files/summary';
import { bytesOf } from '../../app/opening/presets-and-snapshots';
import { pickFiles } from '../../bridge';
import { attempt } from '../../stores/app';
import { changeWorkspace, toggleBaseline, useWorkspace } from '../../stores/results';
import { Button } from '../../ui/Button';
import { Empty } from '../../ui/Empty';
import { Chart } from '../charts/Chart';
import './compare.css';

async function chooseBaseline(): Promise<void> {
  const [file] = await pickFiles();
  if (file) changeWorkspace({ comparedWith: readSnapshot(file.name, await bytesOf(file)) });
}

const FromFile = () => (
  <Button icon={FolderOpen} onClick={() => attempt(chooseBaseline)}>
    Baseline from a file…
  </Button>
);

const Pairs = ({ label, pairs, columns, note }: PairTable) => (
  <>
    <table className="pairs" aria-label={label}>
      <thead>
        <tr>
          {columns.map(({ heading, numeric }) => (
            <th key={heading} className={numeric ? 'numeric' : undefined}>
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {pairs.map((pair, index) => (
          <tr key={index} className={pair.becameWrong ? 'bad' : undefined}>
            {columns.map(({ heading, numeric, cell }) => (
              <td key={heading} className={numeric ? 'numeric' : undefined}>
                {cell(pair)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
    {note && <p className="muted">{note}</p>}
  </>
);

function Comparison({ baseline, snapshot }: { baseline: Snapshot; snapshot: Snapshot }) {
  const comparison = useMemo(() => compareSnapshots(baseline, snapshot), [baseline, snapshot]);
  const figure = useMemo(() => overlayFigure(comparison), [comparison]);
  const { pairs, unpaired, machine } = comparison;
  const alarm = newlyWrong(comparison);
  return (
    <>
      <div className="toolbar">
        <h2 className="clip" title={provenance(baseline)}>
          Against {nameOf(baseline)}{' '}
          <span className="muted">
            {baseline.recording ? 'a recording' : dateWriter()(baseline.createdAt)}
          </span>
        </h2>
        <div className="spacer" />
        <FromFile />
        <Button
          look="quiet"
          icon={X}
          label="Stop comparing"
          onClick={() => changeWorkspace({ comparedWith: undefined })}
        />
      </div>
      <div className="comparison" tabIndex={0} role="group" aria-label="Comparison">
        {alarm && (
          <p className="bad">
            <b>{alarm}</b>
          </p>
        )}
        {figure && (
          <div
            className="overlay"
            style={{
              height:
                84 + 24 * Math.min(MOST_ROWS, pairs.filter(({ kernelMs }) => kernelMs).length),
            }}
          >
            <Chart figure={figure} />
          </div>
        )}
        {pairs.length === 0 && <p>{NOTHING_TO_PAIR}</p>}
        {pairTablesOf(pairs).map((table) => (
          <Pairs key={table.label} {...table} />
        ))}
        {figure && <p className="muted">{NOISE_NOTE}</p>}
        {unpaired.baseline.length > 0 && (
          <p className="muted">Only in the baseline: {someOf(unpaired.baseline)}.</p>
        )}
        {unpaired.subject.length > 0 && (
          <p className="muted">Only in this result: {someOf(unpaired.subject)}.</p>
        )}
        {machine.length === 0 ? (
          <p className="muted">The machines are alike.</p>
        ) : (
          <table aria-label="Differences between the machines">
            <thead>
              <tr>
                <th>The machines differ in</th>
                <th>Baseline</th>
                <th>Now</th>
              </tr>
            </thead>
            <tbody>
              {machine.map(({ what, baseline: before, subject }) => (
                <tr key={what}>
                  <td>{what}</td>
                  <td>{before}</td>
                  <td>{subject}</td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </div>
    </>
  );
}

export default function CompareView({ subject: { snapshot } }: { subject: Subject }) {
  const { comparedWith } = useWorkspace();
  if (comparedWith && comparedWith.createdAt !== snapshot.createdAt)
    return <Comparison baseline={comparedWith} snapshot={snapshot} />;
  if (comparedWith)
    return (
      <Empty icon={GitCompareArrows} title="This result is the baseline">
        Change something and run again, or open another snapshot.
      </Empty>
    );
  return (
    <Empty
      icon={GitCompareArrows}
      title="Choose a baseline"
      action={
        <>
          <Button onClick={toggleBaseline}>Use this result</Button>
          <FromFile />
        </>
      }
    >
      Each later run is then called faster, slower or the same, or the samples cannot tell. Replays
      are compared by their counts.
    </Empty>
  );
}
