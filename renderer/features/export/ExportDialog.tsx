import { useMemo } from 'react';
import { curveCsv, runsCsv } from '#common/views/exports/csv';
import { fileName, nameOf } from '#common/views/exports/file-name';
import { taskForRequest } from '#common/views/exports/notebook';
import { DEFAULT_OPTIONS } from '#common/model/request-schema';
import { reportOf } from '#common/views/exports/report';
import { settle } from '#common/protocol/session';
import { perform } from '../../app/commands';
import { showRecording } from '../../app/opening/presets-and-snapshots';
import { desktop } from '../../bridge';
import { attempt, toast, closeDialog } from '../../stores/app';
import { useWorkspace } from '../../stores/results';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { ComparisonExport } from '../compare/ComparisonExport';
import { TitleAndNotes } from '../history/TitleAndNotes';
import { useSubject } from '../results/subject';
import { useExplained, useKernelChoice } from '../warp/explained';
import { CellsLine } from './CellsLine';
import { ChartLine } from './ChartLine';
import { CommandLines } from './CommandLines';
import { Line } from './Line';
import { NotebookLine } from './NotebookLine';
import { ProgramLine } from './ProgramLine';
import { Save } from './Save';
import './export.css';

export default function ExportDialog() {
  const { result, recording, layer } = useWorkspace();
  const shown = useSubject(result?.snapshot);
  const kernelChoice = useKernelChoice(useExplained(shown));
  const subject = useMemo(() => shown && { ...shown, kernelChoice }, [shown, kernelChoice]);
  if (!result || !subject) return null;
  // A time that is not final is only something to look at, and goes in no report or table.
  const snapshot = settle(result);
  const name = nameOf(snapshot);
  const report = () => reportOf({ ...subject, snapshot, pending: [] }, layer);
  const savePdf = async () =>
    (await desktop?.savePdf({ name: fileName(name, 'pdf'), html: report() })) && toast('Saved.');

  return (
    <Dialog title="Export" onClose={closeDialog}>
      {recording && (
        <p className="export-note">
          The chart on show is a recording. All else here is your own run, which had no GPU.{' '}
          <button className="link" onClick={() => showRecording(recording)}>
            Export the recording
          </button>
        </p>
      )}
      {result.pending.length > 0 && (
        <p className="export-note">
          The run is still going on. Whatever is not finished yet is exported as cancelled.
        </p>
      )}
      <div className="form export">
        <TitleAndNotes snapshot={snapshot} />
        <hr className="wide" />
        <Line label="Snapshot">
          <Button look="primary" onClick={() => perform('saveSnapshot')}>
            Save snapshot
          </Button>
          <span className="muted">
            {snapshot.recording
              ? 'A recording does not pass Verify as your own run.'
              : 'One file to hand in. It reopens anywhere.'}
          </span>
        </Line>
        <Line label="Report">
          <Save name={name} extension="html" make={report}>
            HTML
          </Save>
          {desktop && <Button onClick={() => attempt(savePdf)}>PDF</Button>}
        </Line>
        <ComparisonExport snapshot={snapshot} />
        <ChartLine subject={subject} />
        <Line label="Tables">
          <Save name={name} extension="csv" make={() => runsCsv(snapshot)}>
            CSV of the runs
          </Save>
          {snapshot.runs.some(({ curve }) => curve) && (
            <Save name={`${name} curve`} extension="csv" make={() => curveCsv(snapshot)}>
              CSV of the curve
            </Save>
          )}
        </Line>
        <CellsLine subject={subject} />
        <ProgramLine subject={subject} />
        <NotebookLine
          name={name}
          task={() =>
            taskForRequest({
              request: snapshot.request,
              options: result.options ?? DEFAULT_OPTIONS,
            })
          }
        />
        <CommandLines request={snapshot.request} options={result.options} />
      </div>
    </Dialog>
  );
}
