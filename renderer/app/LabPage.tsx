import { Suspense } from 'react';
import { Controls } from '../features/controls/Controls';
import { Banner, useIsStale } from '../features/results/Banner';
import { Context } from '../features/results/Context';
import { ForeignCode } from '../features/results/ForeignCode';
import { onDemand } from '../features/results/on-demand';
import { Results } from '../features/results/Results';
import { useSubject } from '../features/results/subject';
import { useControls, useHasKernel } from '../stores/controls';
import { useIsRunning, useWorkspace } from '../stores/results';
import { Boundary } from '../ui/Boundary';
import { Waiting } from '../ui/Empty';
import { useHasCodePane } from './code-pane';
import { Welcome } from '../features/welcome/Welcome';
import { useApp } from '../stores/app';

const OwnKernel = onDemand(() => import('../features/code/OwnKernel'));
const CodeView = onDemand(() => import('../features/code/CodeView'));

export function LabPage() {
  const experiment = useControls((state) => state.experiment);
  const subject = useSubject(useWorkspace().result?.snapshot);
  const [hasKernel, running, stale] = [useHasKernel(), useIsRunning(), useIsStale()];
  const isWelcoming = useApp((state) => state.isWelcoming);
  const hasCodePane = useHasCodePane();
  return (
    <div className="lab" key={experiment} data-stale={stale && !running}>
      <Controls />
      <section className="outcome" aria-label="Outcome">
        {isWelcoming && <Welcome />}
        <Banner subject={subject} />
        <Context />
        <ForeignCode />
      </section>
      {hasCodePane && (
        <section className="code-pane" aria-label="Code">
          <Boundary>
            <Suspense fallback={<Waiting>Loading…</Waiting>}>
              {hasKernel ? (
                <OwnKernel subject={subject} />
              ) : (
                <CodeView subject={subject} besideWarp />
              )}
            </Suspense>
          </Boundary>
        </section>
      )}
      <Results subject={subject} />
    </div>
  );
}
