import {
  BookOpen,
  CircleHelp,
  Cpu,
  FileCheck,
  FilePlus,
  FolderOpen,
  FolderPlus,
  Footprints,
  GraduationCap,
  History,
  Info,
  type LucideIcon,
} from 'lucide-react';
import { useEffect, useRef } from 'react';
import type { CommandId } from '#common/protocol/commands';
import { useApp, type Page } from '../../stores/app';
import { useKey } from '../../stores/controls';
import { useShownId } from '../../stores/programs';
import { Button } from '../../ui/Button';
import { perform } from '../commands';
import { CommandEntry } from './Entry';
import { ProblemEntries } from './ProblemEntries';
import { ProgramEntries } from './ProgramEntries';
import './sidebar.css';

const LIBRARY: [page: Page & CommandId, label: string, icon: LucideIcon][] = [
  ['presets', 'Presets', BookOpen],
  ['history', 'History', History],
  ['class', 'Class', GraduationCap],
  ['verify', 'Verify', FileCheck],
];

/** What can be worked on scrolls, however much the user opens. The library stays in its place. */
export function Sidebar() {
  const [page, key, program] = [useApp((state) => state.page), useKey(), useShownId()];
  const work = useRef<HTMLDivElement>(null);
  useEffect(() => {
    work.current?.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' });
  }, [page, key, program]);
  return (
    <nav className="sidebar" aria-label="Main">
      <div className="brand">
        <img src="./icon.svg" alt="" width={22} height={22} />
        <span>Warpscope</span>
      </div>
      <div className="nav-work" ref={work}>
        <CommandEntry
          command="course"
          icon={Footprints}
          label="Learn"
          current={page === 'course' || page === 'lesson'}
        />
        <div className="nav-heading">
          <span>Problems</span>
          <Button
            look="quiet"
            small
            icon={FolderPlus}
            label="Open a problem's folder…"
            onClick={() => perform('openFolder')}
          />
        </div>
        <ProblemEntries />
        <div className="nav-heading">
          <span>Programs</span>
          <Button
            look="quiet"
            small
            icon={FilePlus}
            label="New program"
            onClick={() => perform('newProgram')}
          />
        </div>
        <ProgramEntries />
      </div>
      <div className="nav-fixed">
        {LIBRARY.map(([command, label, icon]) => (
          <CommandEntry key={command} {...{ command, label, icon }} current={page === command} />
        ))}
        <CommandEntry command="open" icon={FolderOpen} label="Open…" />
        <div className="nav-last">
          <CommandEntry command="device" icon={Cpu} label="Device" current={page === 'device'} />
          <Button
            look="quiet"
            small
            icon={CircleHelp}
            label="Manual"
            title="Manual (F1)"
            onClick={() => perform('manual')}
          />
          <Button look="quiet" small icon={Info} label="About" onClick={() => perform('about')} />
        </div>
      </div>
    </nav>
  );
}
