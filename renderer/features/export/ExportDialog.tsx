import { Copy } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { FIGURES } from '#common/charts';
import type { Subject } from '#common/charts/figure';
import { describeRun } from '#common/describe';
import { commandLine } from '#common/exports/command-line';
import { cellsCsv, curveCsv, readRegion, runsCsv } from '#common/exports/csv';
import { fileName, nameOf } from '#common/exports/file-name';
import { picturesOf, svgOf } from '#common/exports/pictures';
import { hasProgram, programFor, type Sources } from '#common/exports/program';
import { reportOf } from '#common/exports/report';
import { LONGEST_NAME, LONGEST_TEXT } from '#common/files/preset';
import { picturedRun, wholeMatrix } from '#common/pictures/subject';
import { isExact, unpackTile } from '#common/pictures/tile';
import { perform, saveAs } from '../../app/commands';
import { annotate, showSnapshot } from '../../app/opening';
import { desktop, lab } from '../../bridge';
import { attempt, toast, closeDialog } from '../../stores/app';
import { useWorkspace, workspaceOf } from '../../stores/results';
import { Button } from '../../ui/Button';
import { Select } from '../../ui/Choice';
import { Dialog } from '../../ui/Dialog';
import { useLoaded } from '../../ui/hooks';
import { fetchTile } from '../heatmap/tiles';
import { useSubject } from '../results/subject';
import { pngOf } from './raster';
import './export.css';

type Props = { subject: Subject };

const loadSources = async (): Promise<Sources> => ({
  variants: (await lab.describe()).variants,
  files: await lab.sources(),
});

const Line = ({ label, children }: { label: string; children: ReactNode }) => (
  <>
    <span>{label}</span>
    <div className="row" role="group" aria-label={label}>
      {children}
    </div>
  </>
);

function Save({
  subject,
  extension,
  suffix = '',
  make,
  children,
}: Props & {
  extension: string;
  suffix?: string;
  make: () => string | Promise<string | Blob>;
  children: ReactNode;
}) {
  const save = async () =>
    saveAs(fileName(`${nameOf(subject.snapshot)} ${suffix}`, extension), await make());
  return <Button onClick={() => attempt(save)}>{children}</Button>;
}

function ChartLine({ subject }: Props) {
  const { tab = '', layer } = useWorkspace();
  const pictures = useMemo(() => picturesOf(subject, layer), [subject, layer]);
  const [id, setId] = useState(() => Object.keys(FIGURES[tab as keyof typeof FIGURES] ?? {})[0]);
  const picture = pictures.find((each) => each.id === id) ?? pictures[0];
  if (!picture) return null;
  const svg = () => svgOf(picture, subject.snapshot).text;
  const copy = async () => {
    await navigator.clipboard.write([new ClipboardItem({ 'image/png': await pngOf(svg()) })]);
    toast('The chart is on the clipboard.');
  };
  return (
    <Line label="Chart">
      <Select
        label="Which chart"
        value={picture.id}
        options={pictures.map((each) => [each.id, each.title])}
        onChange={setId}
      />
      <Save subject={subject} extension="svg" suffix={picture.id} make={svg}>
        SVG
      </Save>
      <Save subject={subject} extension="png" suffix={picture.id} make={() => pngOf(svg())}>
        PNG
      </Save>
      <Button icon={Copy} label="Copy the chart" onClick={() => attempt(copy)} />
    </Line>
  );
}

function CellsLine({ subject }: Props) {
  const run = picturedRun(subject.snapshot, subject.focus);
  const whole = run && wholeMatrix(run);
  const [text, setText] = useState(
    `0, 0, ${Math.min(whole?.rows ?? 1, 256)}, ${Math.min(whole?.cols ?? 1, 256)}`,
  );
  if (!run?.picture || !whole) return null;
  const { picture } = run;
  const make = async (): Promise<string> => {
    const region = readRegion(text, whole);
    const options = workspaceOf().result?.options;
    const window = {
      row: region.row,
      col: region.col,
      rowStep: 1,
      colStep: 1,
      height: region.rows,
      width: region.cols,
    };
    return cellsCsv(
      options && !isExact(picture.window)
        ? await fetchTile(run, options, window)
        : unpackTile(picture),
      region,
    );
  };
  return (
    <Line label="Cells">
      <input
        aria-label="Region: row, column, rows, columns"
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <span className="muted">row, column, rows, columns</span>
      <Save subject={subject} extension="csv" suffix="cells" make={make}>
        CSV of {run.variant}
      </Save>
    </Line>
  );
}

function ProgramLine({ subject }: Props) {
  const { snapshot, focus } = subject;
  const { value: sources } = useLoaded(loadSources);
  const [index, setIndex] = useState(focus ? snapshot.runs.indexOf(focus) : -1);
  const able = snapshot.runs.filter((run) => sources && hasProgram(run, sources));
  const run = able.find((each) => each === snapshot.runs[index]) ?? able[0];
  if (!run || !sources) return null;
  return (
    <Line label="Program">
      <Select
        label="Which run"
        value={String(snapshot.runs.indexOf(run))}
        options={able.map((each) => [
          String(snapshot.runs.indexOf(each)),
          describeRun(snapshot.request, each),
        ])}
        onChange={(chosen) => setIndex(Number(chosen))}
      />
      <Save
        subject={subject}
        extension="cu"
        suffix={run.variant}
        make={() => programFor(snapshot, run, sources)}
      >
        Standalone .cu
      </Save>
    </Line>
  );
}

export default function ExportDialog() {
  const { result, recording } = useWorkspace();
  const subject = useSubject(result?.snapshot);
  if (!subject) return null;
  const { snapshot } = subject;
  const command = commandLine(snapshot.request, result?.options);
  const keep = (field: 'title' | 'notes', text: string) =>
    text !== (snapshot[field] ?? '') && attempt(() => annotate({ [field]: text || undefined }));
  const savePdf = async () =>
    (await desktop?.savePdf({
      name: fileName(nameOf(snapshot), 'pdf'),
      html: reportOf(subject),
    })) && toast('Saved.');
  const copyCommand = () =>
    navigator.clipboard.writeText(command).then(() => toast('The command is on the clipboard.'));

  return (
    <Dialog title="Export" onClose={closeDialog}>
      {recording && (
        <p className="export-note">
          The chart on show is a recording. This exports your own run, which had no GPU.{' '}
          <button className="link" onClick={() => showSnapshot(recording)}>
            Export the recording
          </button>
        </p>
      )}
      <div className="form export" key={snapshot.createdAt}>
        <label>
          <span>Title</span>
          <input
            defaultValue={snapshot.title}
            maxLength={LONGEST_NAME}
            placeholder={nameOf({ ...snapshot, title: '' })}
            onBlur={(event) => keep('title', event.target.value)}
          />
        </label>
        <label>
          <span>Notes</span>
          <textarea
            defaultValue={snapshot.notes}
            maxLength={LONGEST_TEXT}
            rows={2}
            onBlur={(event) => keep('notes', event.target.value)}
          />
        </label>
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
          <Save subject={subject} extension="html" make={() => reportOf(subject)}>
            HTML
          </Save>
          {desktop && <Button onClick={() => attempt(savePdf)}>PDF</Button>}
        </Line>
        <ChartLine subject={subject} />
        <Line label="Tables">
          <Save subject={subject} extension="csv" make={() => runsCsv(snapshot)}>
            CSV of the runs
          </Save>
          {snapshot.runs.some(({ curve }) => curve) && (
            <Save subject={subject} extension="csv" suffix="curve" make={() => curveCsv(snapshot)}>
              CSV of the curve
            </Save>
          )}
        </Line>
        <CellsLine subject={subject} />
        <ProgramLine subject={subject} />
        <Line label="Command">
          <code>
            {command.split(' ').flatMap((word, index) => [<span key={index}>{word}</span>, ' '])}
          </code>
          <Button icon={Copy} label="Copy the command" onClick={() => attempt(copyCommand)} />
        </Line>
      </div>
    </Dialog>
  );
}
