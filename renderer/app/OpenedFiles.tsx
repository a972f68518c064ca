import { X } from 'lucide-react';
import { plural } from '#common/base/format';
import { useControls } from '../stores/controls';
import { useOpenedFiles } from '../stores/opened-files';
import { useWorkspace } from '../stores/results';
import { Button } from '../ui/Button';
import { showFile } from './opening/presets-and-snapshots';
import { problemKey } from '#common/model/problems/problem-key';
import { useApp } from '../stores/app';
import { useProgramWorkspace } from '../stores/programs';

/** With several files open, each is a click away. */
export function OpenedFiles() {
  const { files, chosen } = useOpenedFiles();
  const { preset, experiment } = useControls();
  const [{ result }, { check }] = [useWorkspace(), useProgramWorkspace()];
  const shown = useApp((state) => state.page) === 'program' ? check : result;
  if (files.length < 2) return null;
  const contents = chosen?.contents;
  const stillShown =
    contents?.format === 'warpscope-snapshot'
      ? contents.runs === shown?.snapshot.runs
      : preset && contents === preset && problemKey(preset.request) === experiment;
  return (
    <div className="opened-files" role="group" aria-label="Open files">
      <span className="muted">{plural(files.length, 'file')} open</span>
      <div className="row">
        {files.map((file, index) => (
          <Button
            key={index}
            small
            aria-pressed={file === chosen && stillShown === true}
            onClick={() => showFile(file)}
          >
            {file.name}
          </Button>
        ))}
      </div>
      <Button
        look="quiet"
        small
        icon={X}
        label="Close the list of files"
        onClick={() => useOpenedFiles.setState({ files: [], chosen: undefined })}
      />
    </div>
  );
}
