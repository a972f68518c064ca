import { Unplug } from 'lucide-react';
import { desktop, lab } from '../../bridge';
import { useApp } from '../../stores/app';
import { Button } from '../../ui/Button';
import { disconnect } from './connecting';

/** If this fails, the notice comes back with the cause. */
const reconnect = (): void => void lab.resetEngine().catch(() => undefined);

export function ServerNotice() {
  const { phase, isInUse, message } = useApp((state) => state.server);
  if (phase !== 'lost' || !isInUse) return null;
  return (
    <div className="notice">
      <Unplug size={15} aria-hidden />
      <p role="alert">
        <b>{message}</b> Your results are kept.
      </p>
      <Button onClick={reconnect}>Reconnect</Button>
      {desktop && <Button onClick={disconnect}>Use this computer</Button>}
    </div>
  );
}
