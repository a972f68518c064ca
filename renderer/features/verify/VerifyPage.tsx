import { Download, FileCheck, Files, FolderOpen } from 'lucide-react';
import { create } from 'zustand';
import { plural } from '#common/format';
import {
  isSubmission,
  LIMITS_OF_VERIFYING,
  reportsCsv,
  verdictOn,
  verifyFiles,
  type FileReport,
} from '#common/verify/verify';
import { saveAs } from '../../app/commands';
import { bytesOf, openFiles } from '../../app/opening';
import { lab, pickFiles } from '../../bridge';
import { attempt, toast } from '../../stores/app';
import { useControls } from '../../stores/controls';
import { Button } from '../../ui/Button';
import { Empty, Waiting } from '../../ui/Empty';
import { Page } from '../../ui/Page';

/** Kept outside the page, so that the report is still there after a look at one of its files. */
const useVerifying = create<{
  files: File[];
  reports?: FileReport[];
  work?: { done: number; stop: AbortController };
}>(() => ({ files: [] }));

async function verify(folder: boolean): Promise<void> {
  const picked = await pickFiles(folder ? { webkitdirectory: true } : { multiple: true });
  const pathOf = (file: File) => file.webkitRelativePath || file.name;
  const files = picked.filter(
    (file) => !folder || pathOf(file).split('/').slice(1).every(isSubmission),
  );
  if (files.length === 0)
    return picked.length > 0 ? toast('There are no snapshots in that folder.') : undefined;
  files.sort((a, b) => pathOf(a).localeCompare(pathOf(b), 'en', { numeric: true }));

  const stop = new AbortController();
  const { signal } = stop;
  useVerifying.setState({ files, reports: undefined, work: { done: 0, stop } });
  try {
    const reports = await verifyFiles(
      files.map((file) => ({ name: pathOf(file), bytes: () => bytesOf(file) })),
      {
        variants: (await lab.describe()).variants,
        budgetSeconds: useControls.getState().options.budgetSeconds,
        run: async (job) => (await lab.run({ ...job, keep: false }, { signal })).snapshot,
      },
      { signal, onProgress: (done) => useVerifying.setState({ work: { done, stop } }) },
    );
    useVerifying.setState({ reports });
  } finally {
    useVerifying.setState({ work: undefined });
  }
}

function Report({ report, file }: { report: FileReport; file?: File }) {
  const { problems, notRecomputed } = report;
  return (
    <tr>
      <td>
        <button className="link" onClick={() => openFiles(file ? [file] : [])}>
          {report.file}
        </button>
      </td>
      <td className={problems.length > 0 ? 'bad' : 'good'}>
        <b>{verdictOn(report)}</b>
      </td>
      <td>
        <p className="muted">
          {[report.title, report.request, report.outcome, report.machine]
            .filter(Boolean)
            .join(' · ')}
        </p>
        {report.command && <p className="muted">{report.command.replace('warpscope run ', '')}</p>}
        {problems.map(({ message }, index) => (
          <p key={index}>{message}</p>
        ))}
        {notRecomputed.map((why, index) => (
          <p key={index}>Not recomputed: {why}</p>
        ))}
      </td>
    </tr>
  );
}

export default function VerifyPage() {
  const { files, reports, work } = useVerifying();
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
      <Button icon={Files} onClick={() => attempt(() => verify(false))}>
        Choose files…
      </Button>
      <Button icon={FolderOpen} onClick={() => attempt(() => verify(true))}>
        Choose a folder…
      </Button>
    </>
  );
  return (
    <Page title="Verify" intro={LIMITS_OF_VERIFYING} actions={actions}>
      {work && (
        <Waiting>
          Checked {work.done} of {plural(files.length, 'file')}…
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
          <h2>
            Checked {reports.length} of {plural(files.length, 'file')}:{' '}
            {reports.filter(({ problems }) => problems.length > 0).length} with problems
          </h2>
          <table className="listing" aria-label="Files">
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
        </>
      )}
    </Page>
  );
}
