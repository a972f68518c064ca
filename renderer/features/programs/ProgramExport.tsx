import { Copy } from 'lucide-react';
import { useState } from 'react';
import { join } from 'shlex';
import type { ProgramSnapshot } from '#common/files/program-snapshot';
import type { Program } from '#common/model/program';
import { fileName, nameOf } from '#common/views/exports/file-name';
import { taskForProgram } from '#common/views/exports/notebook';
import { svgWith } from '#common/views/exports/pictures';
import { bufferPicture, findingsCsv, programReport } from '#common/views/programs/report';
import { perform } from '../../app/commands';
import { desktop } from '../../bridge';
import { attempt, closeDialog, toast } from '../../stores/app';
import { useProgramWorkspace } from '../../stores/programs';
import { Button } from '../../ui/Button';
import { Select } from '../../ui/Choice';
import { Dialog } from '../../ui/Dialog';
import { Line } from '../export/Line';
import { NotebookLine } from '../export/NotebookLine';
import { PictureButtons } from '../export/PictureButtons';
import { Save } from '../export/Save';
import { TitleAndNotes } from '../history/TitleAndNotes';
import '../export/export.css';

const commandFor = ({ units, includeFolders = [], defines = [], args = [] }: Program): string =>
  join([
    ...['warpscope', 'check', ...units],
    ...includeFolders.flatMap((folder) => ['-I', folder]),
    ...defines.flatMap((define) => ['-D', define]),
    ...(args.length > 0 ? ['--', ...args] : []),
  ]);

function BufferLine({ snapshot }: { snapshot: ProgramSnapshot }) {
  const [chosen, setChosen] = useState(useProgramWorkspace().buffer);
  const pictured = snapshot.runs[0].program.buffers.filter(({ picture }) => picture);
  const buffer = pictured.find(({ number }) => number === chosen) ?? pictured.at(-1);
  const picture = buffer && bufferPicture(buffer);
  if (!buffer || !picture) return null;
  return (
    <Line label="Buffer">
      <Select
        label="Which buffer"
        value={String(buffer.number)}
        options={pictured.map((each) => [
          String(each.number),
          `${each.name} after launch ${each.picture?.afterLaunch}`,
        ])}
        onChange={(number) => setChosen(Number(number))}
      />
      <PictureButtons
        name={`${nameOf(snapshot)} ${buffer.name}`}
        svg={() => svgWith(picture, [`${nameOf(snapshot)}, replayed on the CPU.`]).text}
      />
    </Line>
  );
}

export default function ProgramExport() {
  const snapshot = useProgramWorkspace().check?.snapshot;
  if (!snapshot) return null;
  const [name, command] = [nameOf(snapshot), commandFor(snapshot.request.program)];
  const savePdf = async () =>
    (await desktop?.savePdf({ name: fileName(name, 'pdf'), html: programReport(snapshot) })) &&
    toast('Saved.');
  const copy = () =>
    navigator.clipboard.writeText(command).then(() => toast('The command is on the clipboard.'));
  return (
    <Dialog title="Export" onClose={closeDialog}>
      <div className="form export">
        <TitleAndNotes snapshot={snapshot} />
        <hr className="wide" />
        <Line label="Snapshot">
          <Button look="primary" onClick={() => perform('saveSnapshot')}>
            Save snapshot
          </Button>
          <span className="muted">It holds the source, but not the input or data files.</span>
        </Line>
        <Line label="Report">
          <Save name={name} extension="html" make={() => programReport(snapshot)}>
            HTML
          </Save>
          {desktop && <Button onClick={() => attempt(savePdf)}>PDF</Button>}
        </Line>
        <BufferLine snapshot={snapshot} />
        <Line label="Tables">
          <Save name={`${name} findings`} extension="csv" make={() => findingsCsv(snapshot)}>
            CSV of the findings
          </Save>
        </Line>
        <NotebookLine name={name} task={() => taskForProgram(snapshot.request.program)} />
        <Line label="Command">
          <code>{command}</code>
          <Button icon={Copy} label="Copy the command" onClick={() => attempt(copy)} />
        </Line>
      </div>
    </Dialog>
  );
}
