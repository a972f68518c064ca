import { desktop } from '../../bridge';
import { closeDialog, useApp } from '../../stores/app';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { Facts } from '../../ui/Facts';
import { useLoaded } from '../../ui/hooks';
import { disconnect, stopConnecting, useConnecting } from './connecting';
import { ServerForm } from './ServerForm';
import './server.css';

const loadKnown = async () => desktop?.knownServers();

function Waiting() {
  const { message = 'Connecting to the server', share, phase } = useApp((state) => state.server);
  return (
    <>
      <div className="row">
        <p role="status">{message}…</p>
        <div className="spacer" />
        {share !== undefined && <progress value={share} aria-label="Sent so far" />}
      </div>
      {phase === 'queued' && (
        <p className="muted">You can close this, and work on this computer until the job starts.</p>
      )}
      <div className="row dialog-foot">
        <Button onClick={stopConnecting}>
          {phase === 'queued' ? 'Leave the queue' : 'Cancel'}
        </Button>
      </div>
    </>
  );
}

function Connected({ host }: { host?: string }) {
  const { server, facilities } = useApp();
  const gpus = facilities?.gpus.map(({ name }) => name).join(', ');
  return (
    <>
      <Facts
        facts={[
          ['Server', host ?? ''],
          ['GPU', gpus || 'none'],
        ]}
      />
      {server.advice && <p className="server-advice">{server.advice}</p>}
      <div className="row dialog-foot">
        <Button onClick={disconnect}>Disconnect</Button>
        <Button look="primary" autoFocus onClick={closeDialog}>
          Done
        </Button>
      </div>
    </>
  );
}

export function ServerDialog() {
  const isInUse = useApp((state) => state.server.isInUse);
  const { asked, stop } = useConnecting();
  const { value: known } = useLoaded(loadKnown);
  const server = asked ?? known?.last;
  return (
    <Dialog title={isInUse ? 'Connected to a server' : 'Connect to a server'} onClose={closeDialog}>
      {isInUse ? (
        <Connected host={server?.host} />
      ) : stop ? (
        <Waiting />
      ) : (
        known && <ServerForm hosts={known.hosts} initial={server} />
      )}
    </Dialog>
  );
}
