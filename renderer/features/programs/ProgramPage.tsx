import { useEffect } from 'react';
import { changeSince, followProgram } from '../../app/programs/checking';
import {
  useIsChecking,
  useListing,
  useProgramWorkspace,
  useShownId,
  useSources,
} from '../../stores/programs';
import { ProgramBanner } from './ProgramBanner';
import { ProgramControls } from './ProgramControls';
import { ProgramSource } from './ProgramSource';
import { ProgramViews } from './ProgramViews';
import './programs.css';

export default function ProgramPage() {
  const [id, listed, sources] = [useShownId(), useListing(), useSources()];
  const [{ check }, checking] = [useProgramWorkspace(), useIsChecking()];
  const originId = listed.origin?.id;
  useEffect(() => {
    if (!originId) return;
    const stop = new AbortController();
    void followProgram(id, originId, stop.signal);
    return () => stop.abort();
  }, [id, originId]);

  const change = check && sources && changeSince(check, sources, listed);
  return (
    <div
      className="program"
      key={id}
      data-stale={Boolean(change) || (checking && check !== undefined)}
    >
      <section className="outcome" aria-label="Outcome">
        <ProgramBanner change={change} />
      </section>
      <section className="code-pane" aria-label="Code">
        <ProgramSource />
      </section>
      <ProgramControls />
      <ProgramViews />
    </div>
  );
}
