/** Whose numbers a chart shows: the result's, or for want of a GPU, a recording's. */
import { useMemo, useState } from 'react';
import type { ChartView } from '#common/views/charts/view-names';
import { fittestRecording, hasChart } from '#common/views/charts/recordings';
import { useControls } from '../../stores/controls';
import { useRecordings } from '../../stores/library';
import { useWorkspace } from '../../stores/results';
import { showsOutput } from '#common/model/problems/definition';

export const OWN = 'own';

export function useSource(view: ChartView) {
  const { experiment, preset, preview } = useControls();
  const { result } = useWorkspace();
  const own = result?.snapshot;
  const machine = own?.machine ?? preview?.machine;
  const lacksGpu =
    machine !== undefined && !machine.gpu && view !== 'convergence' && !showsOutput(view);
  const all = useRecordings(experiment, lacksGpu);
  const recordings = useMemo(
    () => (lacksGpu ? (all ?? []).filter((each) => hasChart(view, each)) : []),
    [lacksGpu, all, view],
  );
  const [picked, setPicked] = useState<{ id: string; beside?: string }>();

  // A sweep of the user's own, or a file that they opened, is what they came to see.
  const lesson = recordings.find(({ recording }) => recording === preset?.name);
  const cameForOwn =
    own !== undefined &&
    (own.request.sweep !== undefined || !result?.options) &&
    hasChart(view, own) &&
    !lesson;
  const usual = cameForOwn ? undefined : fittestRecording(view, recordings, preset?.name);
  const choice =
    picked && (picked.id === OWN || picked.beside === own?.createdAt) ? picked.id : undefined;
  const recording = choice ? recordings.find((each) => each.recording === choice) : usual;
  return {
    snapshot: recording ?? own,
    isOwn: !recording,
    loading: lacksGpu && !all,
    isUnrecorded: lacksGpu && all?.length === 0,
    recordings,
    pick: (id: string) => setPicked({ id, beside: own?.createdAt }),
  };
}
