import { Download, FileX, Pencil, ListX } from 'lucide-react';
import { draftKey } from '#common/files/listed-program';
import type { ProgramFile } from '#common/model/program';
import { LONGEST_SOURCE } from '#common/model/source/own-kernel';
import { inFile } from '#common/views/programs/launches';
import { saveAs } from '../../app/commands';
import { programOnHand } from '../../app/programs/checking';
import { editCopyOfProgram, editProgramFile, removeProgram } from '../../app/programs/listing';
import { attempt } from '../../stores/app';
import {
  changeProgramWorkspace,
  useListing,
  useProgramWorkspace,
  useShownId,
  useSources,
} from '../../stores/programs';
import { Button } from '../../ui/Button';
import { Segmented, Select } from '../../ui/Choice';
import { Empty, Waiting } from '../../ui/Empty';
import { EarlierKernels } from '../code/EarlierKernels';
import { Listing } from '../code/Listing';
import { MarksKey } from '../code/MarksKey';
import { useProgramMarks } from './program-marks';

/** More letters than this, in all the files' names, need a list. */
const MOST_SIDE_BY_SIDE = 40;

function Files({ files, current }: { files: ProgramFile[]; current: string }) {
  const snapshot = useProgramWorkspace().check?.snapshot;
  if (files.length === 1) return <h2 className="clip">{current}</h2>;
  const options = files.map(({ name }) => {
    const found = snapshot
      ? inFile(
          snapshot,
          name,
          snapshot.runs[0].findings.filter(({ lines }) => lines),
        ).length
      : 0;
    return [name, found > 0 ? `${name} (${found})` : name] as const;
  });
  const Chooser =
    options.map(([, text]) => text).join('  ').length > MOST_SIDE_BY_SIDE ? Select : Segmented;
  return (
    <Chooser
      label="File"
      value={current}
      options={options}
      onChange={(file) => changeProgramWorkspace({ file, pointed: undefined })}
    />
  );
}

function Source({ files, file: { name, text } }: { files: ProgramFile[]; file: ProgramFile }) {
  const [id, { origin }] = [useShownId(), useListing()];
  const { marks, reveal } = useProgramMarks(name, text);
  const onChange = (typed: string) => editProgramFile(id, name, typed);
  const isEditable = !origin && text.length <= LONGEST_SOURCE;
  return (
    <>
      <div className="toolbar">
        <Files files={files} current={name} />
        <div className="spacer" />
        {origin ? (
          <>
            <span className="caption" title={origin.path}>
              Follows your editor
            </span>
            <Button
              icon={Pencil}
              title="Warpscope never writes to your files"
              onClick={() => attempt(async () => editCopyOfProgram(await programOnHand()))}
            >
              Edit a copy
            </Button>
          </>
        ) : (
          <>
            <EarlierKernels of={draftKey(id, name)} />
            <Button
              icon={Download}
              label={`Save ${name}`}
              onClick={() => attempt(() => saveAs(name.replace(/.*\//, ''), text))}
            />
          </>
        )}
        <Button icon={ListX} label="Remove from the list" onClick={() => removeProgram(id)} />
      </div>
      <Listing
        label={`Source of ${name}`}
        text={text}
        marks={marks}
        reveal={reveal}
        editor={isEditable ? { id: draftKey(id, name), onChange } : undefined}
      />
      <MarksKey marks={marks} />
    </>
  );
}

export function ProgramSource() {
  const [id, sources, { main }] = [useShownId(), useSources(), useListing()];
  const { file: wanted, unreadable } = useProgramWorkspace();
  const named = (name?: string) => sources?.files.find((each) => each.name === name);
  const file = named(wanted) ?? named(main) ?? named(sources?.units[0]);
  if (sources && file) return <Source files={sources.files} file={file} />;
  if (!unreadable) return <Waiting>Reading…</Waiting>;
  return (
    <Empty
      icon={FileX}
      title="Its files cannot be read"
      action={<Button onClick={() => removeProgram(id)}>Remove from the list</Button>}
    >
      If they come back, they are shown here.
    </Empty>
  );
}
