import { LoaderCircle, Monitor, Moon, Sun } from 'lucide-react';
import { plural } from '#common/base/format';
import { desktop, lab } from '../bridge';
import { ServerButton } from '../features/server/ServerButton';
import { attempt, useApp } from '../stores/app';
import { useControls } from '../stores/controls';
import { useResults } from '../stores/results';
import { Button } from '../ui/Button';
import { cancel } from './running/running';

const THEMES = {
  system: [Monitor, 'light'],
  light: [Sun, 'dark'],
  dark: [Moon, 'system'],
} as const;
const ENGINE = { starting: 'engine starting…', ready: 'engine ready', broken: 'engine stopped' };
/** The server's name is left out, since the status bar is in every screenshot. */
const SERVER = {
  off: ['starting', ''],
  connecting: ['starting', 'connecting to the server…'],
  installing: ['starting', 'setting up the server…'],
  queued: ['starting', "in Slurm's queue…"],
  ready: ['ready', 'on a server'],
  idle: ['ready', 'on a server, from the next run'],
  lost: ['broken', 'the server is lost'],
} as const;

function ThemeButton() {
  const choice = useApp((state) => state.themeChoice);
  const [icon, next] = THEMES[choice];
  const change = () => {
    useApp.setState({ themeChoice: next });
    attempt(() => Promise.all([desktop?.setTheme(next), lab.saveSettings({ theme: next })]));
  };
  return <Button look="quiet" small icon={icon} label={`Theme: ${choice}`} onClick={change} />;
}

function Progress() {
  const activity = useResults((state) => state.activity);
  if (!activity) return null;
  return (
    <div className="activity">
      <span className="clip" title={activity.label}>
        {activity.label}
      </span>
      {activity.share === undefined ? (
        <LoaderCircle size={14} className="spin" aria-hidden />
      ) : (
        <progress value={activity.share} aria-label="Progress" />
      )}
      {activity.share !== undefined && (
        <span className="activity-share">{Math.round(100 * activity.share)}%</span>
      )}
      <Button small onClick={cancel} title="Esc">
        Cancel
      </Button>
    </div>
  );
}

export function StatusBar() {
  const { engine, connected, facilities, server } = useApp();
  const machine = useControls((state) => state.preview?.machine);
  const { gpu, cuda } = machine ?? {};
  const where = gpu
    ? [gpu.name, cuda?.driverRelease && `driver ${cuda.driverRelease}`]
    : facilities
      ? [
          `${facilities.cpu.name}, ${plural(facilities.cpu.threads, 'thread')}`,
          machine && 'kernels are replayed on the CPU',
        ]
      : [];
  const [phase, words] = server.isInUse
    ? SERVER[server.phase]
    : [engine.phase, ENGINE[engine.phase]];
  const state = connected === false ? 'broken' : phase;
  return (
    <footer className="status-bar">
      <span className={`status-dot ${state}`} />
      <span className="clip machine" role="status">
        {connected === false
          ? 'The connection to the server is lost. Trying again…'
          : [...where, words].filter(Boolean).join(' · ')}
      </span>
      <div className="spacer" />
      <Progress />
      <ServerButton />
      <ThemeButton />
    </footer>
  );
}
