import { Check, Minus, RotateCcw, Server, Unplug, FolderOpen } from 'lucide-react';
import { capabilitiesOf, deviceSections } from '#common/views/tables/device-report';
import { perform } from '../../app/commands';
import { interruptRun } from '../../app/running/interrupting';
import { desktop } from '../../bridge';
import { useApp, attempt } from '../../stores/app';
import { Button } from '../../ui/Button';
import { Empty, Waiting } from '../../ui/Empty';
import { Facts } from '../../ui/Facts';
import { Page } from '../../ui/Page';
import './device.css';
import { withoutGpu } from '#common/views/tables/without-gpu';
import { WithTerms } from '../../ui/Term';
import { NoGpu } from './NoGpu';

export function DevicePage() {
  const { facilities, engine, server } = useApp();
  const noGpu = facilities && !server.isInUse && withoutGpu(facilities);
  const actions = (
    <>
      {desktop && (
        <Button icon={Server} onClick={() => perform('server')}>
          {server.isInUse ? 'Server…' : 'Connect to a server…'}
        </Button>
      )}
      {desktop && !server.isInUse && (
        <Button
          icon={FolderOpen}
          title="Where to find NVRTC, cuBLAS and CUPTI"
          onClick={() =>
            interruptRun('to change the toolkit', () => attempt(() => desktop?.chooseToolkit()))
          }
        >
          CUDA toolkit…
        </Button>
      )}
      <Button
        icon={RotateCcw}
        title="Restarts the engine, which frees all that it held"
        onClick={() => perform('reset')}
      >
        {noGpu ? 'Restart the engine' : 'Reset GPU'}
      </Button>
    </>
  );
  return (
    <Page
      title="Device"
      intro={`What ${server.isInUse ? 'the server' : 'this machine'} has and can do.`}
      actions={actions}
    >
      {engine.phase === 'broken' && (
        <Empty icon={Unplug} title="The engine is not running">
          {engine.cause}
        </Empty>
      )}
      {engine.phase === 'starting' && !facilities && <Waiting>Looking…</Waiting>}
      {noGpu && <NoGpu {...noGpu} />}
      {facilities && (
        <div className="device">
          <div>
            {deviceSections(facilities).map(({ heading, facts }) => (
              <section key={heading} className="card">
                <h2>{heading}</h2>
                <Facts facts={facts} />
              </section>
            ))}
          </div>
          <section className="card">
            <h2>What it can do</h2>
            {capabilitiesOf(facilities).map(({ name, available, detail }) => (
              <div key={name} className="capability">
                {available ? (
                  <Check size={16} className="good" role="img" aria-label="Available" />
                ) : (
                  <Minus size={16} className="muted" role="img" aria-label="Missing" />
                )}
                <div>
                  <h3>
                    <WithTerms text={name} />
                  </h3>
                  <p className="muted">{detail}</p>
                </div>
              </div>
            ))}
          </section>
        </div>
      )}
    </Page>
  );
}
