/** Keeps the launch preview, the fields' findings and cheap results in step with the controls. */
import { messageOf } from '#common/base/errors';
import { Disconnected } from '#common/protocol/rpc';
import { pointsOf, requestAt } from '#common/model/sweep';
import { lab } from '../../bridge';
import { useApp } from '../../stores/app';
import {
  currentJob,
  currentKey,
  currentRequest,
  TYPING_PAUSE_MS,
  useControls,
} from '../../stores/controls';
import { changeWorkspace, workspaceOf } from '../../stores/results';
import { replayIfSmall, runIfCheap } from './running';

async function preview(signal: AbortSignal): Promise<void> {
  const { request, options } = currentJob();
  try {
    // Of a sweep, the point in the middle is the most typical.
    const points = pointsOf(request);
    const middle = points[Math.floor(points.length / 2)]?.params ?? request.params;
    const planned = await lab.plan({ request: requestAt(request, middle), options }, { signal });
    if (signal.aborted) return;
    useControls.setState({ preview: planned });
    replayIfSmall(planned.plans);
  } catch (error) {
    if (signal.aborted) return;
    useControls.setState({ preview: undefined });
    if (!(error instanceof Disconnected))
      changeWorkspace({ problem: messageOf(error) }, currentKey());
  }
}

let timer: number | undefined;
let latest: AbortController | undefined;

export function followControls(): void {
  const { facilities, connected } = useApp.getState();
  // Whatever was wrong, it was wrong with other controls.
  if (workspaceOf(currentKey()).problem) changeWorkspace({ problem: undefined }, currentKey());
  if (!facilities) return;
  // Planning compiles the user's kernel, which is not worth finishing once it has changed.
  clearTimeout(timer);
  latest?.abort();
  const { signal } = (latest = new AbortController());
  if (currentRequest().kernel)
    timer = window.setTimeout(() => void preview(signal), TYPING_PAUSE_MS);
  else void preview(signal);
  // Whoever changed the controls may be about to start a run of their own.
  if (connected) queueMicrotask(runIfCheap);
}
