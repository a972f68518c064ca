import { FileCode, FolderCode } from 'lucide-react';
import { numbered } from '#common/base/format';
import { isSource } from '#common/files/grouping';
import { useApp } from '../../stores/app';
import { useControls } from '../../stores/controls';
import { useShownId } from '../../stores/programs';
import { removeProgram, showProgram } from '../programs/listing';
import { Entry } from './Entry';

export function ProgramEntries() {
  const programs = Object.entries(useControls((state) => state.programs));
  const [page, shown] = [useApp((state) => state.page), useShownId()];
  const labels = numbered(programs.map(([, { name }]) => name));
  if (programs.length === 0)
    return <p className="nav-hint">Drop a .cu file here, or paste a program.</p>;
  return programs.map(([id, { name, origin }], index) => (
    <Entry
      key={id}
      label={labels[index] ?? name}
      icon={isSource(name) ? FileCode : FolderCode}
      hint={origin?.path}
      current={page === 'program' && id === shown}
      onChoose={() => showProgram(id)}
      onRemove={() => removeProgram(id)}
    />
  ));
}
