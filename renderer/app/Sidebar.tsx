import {
  ArrowLeftRight,
  BookOpen,
  Cpu,
  FileCheck,
  FlaskConical,
  FolderOpen,
  Grid3x3,
  History,
  Pi,
  Plus,
  X,
  type LucideIcon,
  Info,
} from 'lucide-react';
import { commands, type CommandId } from '#common/protocol/commands';
import { builtInProblems } from '#common/model/problems/catalogue';
import { useApp } from '../stores/app';
import { useControls } from '../stores/controls';
import { perform, shortcutOf } from './commands';

const ICONS: Record<string, LucideIcon> = {
  fill: Grid3x3,
  transfer: ArrowLeftRight,
  pi: Pi,
  matmul: X,
  add: Plus,
};

function Item({
  command,
  icon: Icon,
  label,
  current,
}: {
  command: CommandId;
  icon: LucideIcon;
  label: string;
  current?: boolean;
}) {
  return (
    <button
      className="nav-item"
      aria-current={current ? 'page' : undefined}
      title={commands[command]?.key ? `${label} (${shortcutOf(command)})` : label}
      onClick={() => perform(command)}
    >
      <Icon size={16} aria-hidden />
      <span>{label}</span>
    </button>
  );
}

export function Sidebar() {
  const page = useApp((state) => state.page);
  const experiment = useControls((state) => state.experiment);
  return (
    <nav className="sidebar" aria-label="Main">
      <div className="brand">
        <img src="./icon.svg" alt="" width={22} height={22} />
        <span>Warpscope</span>
      </div>
      <div className="nav-heading">Experiments</div>
      {builtInProblems.map(({ name, title }) => (
        <Item
          key={name}
          command={`experiment:${name}`}
          icon={ICONS[name] ?? FlaskConical}
          label={title}
          current={page === 'lab' && name === experiment}
        />
      ))}
      <div className="nav-heading">Library</div>
      <Item command="presets" icon={BookOpen} label="Presets" current={page === 'presets'} />
      <Item command="history" icon={History} label="History" current={page === 'history'} />
      <Item command="verify" icon={FileCheck} label="Verify" current={page === 'verify'} />
      <Item command="open" icon={FolderOpen} label="Open…" />
      <div className="spacer" />
      <Item command="device" icon={Cpu} label="Device" current={page === 'device'} />
      <Item command="about" icon={Info} label="About" />
    </nav>
  );
}
