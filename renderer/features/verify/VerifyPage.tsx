import { Download, FileCheck, Files, FolderOpen } from 'lucide-react';
import { plural } from '#common/base/format';
import {
  LEFT_OUT,
  LIMITS_OF_VERIFYING,
  remarksOn,
  reportsCsv,
  summaryOf,
  toneOf,
  verdictOn,
  type FileReport,
} from '#common/verify/verify';
import { saveAs } from '../../app/commands';
import { attempt } from '../../stores/app';
import { Button } from '../../ui/Button';
import { Empty, Waiting } from '../../ui/Empty';
import { Page } from '../../ui/Page';
import { chooseAndVerify, useVerifying } from './verifying';
import './verify.css';
import { openFile } from '../../app/opening/presets-and-snapshots';

const MOST_SHOWN_AT_ONCE = 10;

function Report({ report, file }: { report: FileReport; file?: File }) {
  return (
    <tr>
      <td>
        <button className="link" onClick={() => file && attempt(() => openFile(file))}>
          {report.file}
        </button>
      </td>
      <td className={toneOf(report)}>
        <b>{verdictOn(report)}</b>
      </td>
      <td>
        <p className="muted">
          {[report.title, report.request, report.outcome, report.machine]
            .filter(Boolean)
            .join(' · ')}
        </p>
        {report.command && <p className="muted">{report.command.replace('warpscope run ', '')}</p>}
        {remarksOn(report, { named: false }).map((remark, index) => (
          <p key={index}>{remark}</p>
        ))}
      </td>
    </tr>
  );
}

export default function VerifyPage() {
  const { files, leftOut, reports, work } = useVerifying();
  const actions = work ? (
    <Button onClick={() => work.stop.abort()}>Stop</Button>
  ) : (
    <>
      {reports && (
        <Button
          icon={Download}
          onClick={() => attempt(() => saveAs('verified.csv', reportsCsv(reports)))}
        >
          Save as CSV
        </Button>
      )}
      <Button icon={Files} onClick={() => attempt(() => chooseAndVerify(false))}>
        Choose files…
      </Button>
      <Button icon={FolderOpen} onClick={() => attempt(() => chooseAndVerify(true))}>
        Choose a folder…
      </Button>
    </>
  );
  return (
    <Page title="Verify" intro={LIMITS_OF_VERIFYING} actions={actions}>
      {work && (
        <Waiting>
          Checked {work.done} of {plural(files.length, 'file')}…
          <progress
            className="verifying"
            aria-label="Progress"
            max={files.length}
            value={work.done + work.share}
          />
        </Waiting>
      )}
      {!work && !reports && (
        <Empty icon={FileCheck} title="Check snapshots that were handed in">
          Their answers are worked out again on this CPU. Wrong runs, altered results and duplicates
          are reported.
        </Empty>
      )}
      {reports && (
        <>
          <h2>{summaryOf(reports, leftOut, ': ')}</h2>
          <table className="listing verified" aria-label="Files">
            <thead>
              <tr>
                <th>File</th>
                <th>Verdict</th>
                <th>Details</th>
              </tr>
            </thead>
            <tbody>
              {reports.map((report, index) => (
                <Report key={index} report={report} file={files[index]} />
              ))}
            </tbody>
          </table>
          {leftOut.length > 0 && (
            <details className="left-out" open={leftOut.length <= MOST_SHOWN_AT_ONCE}>
              <summary>{LEFT_OUT}</summary>
              <ul>
                {leftOut.map((name) => (
                  <li key={name}>{name}</li>
                ))}
              </ul>
            </details>
          )}
        </>
      )}
    </Page>
  );
}
