import { Server } from 'lucide-react';
import { perform } from '../../app/commands';
import { desktop } from '../../bridge';
import { useApp } from '../../stores/app';
import { useResults } from '../../stores/results';
import { Button } from '../../ui/Button';

/** In the status bar. While a first connection is being made, it says what that waits for. */
export function ServerButton() {
  const { isInUse, message } = useApp((state) => state.server);
  const isRunning = useResults((state) => state.activity?.automatic === false);
  if (!desktop) return null;
  const label = isInUse ? 'Server' : 'Connect to a server';
  const words = !isInUse && !isRunning && message && `${message}…`;
  return (
    <Button
      look="quiet"
      small
      icon={Server}
      label={words || label}
      onClick={() => perform('server')}
    >
      {words}
    </Button>
  );
}
