/** Bringing presets and snapshots into the lab, and keeping what the user adds to them. */
import { viewsOf } from '#common/charts';
import { kindOf } from '#common/files/header';
import { checkSize, readJson } from '#common/files/json';
import { presetFrom, type Preset } from '#common/files/preset';
import { snapshotFrom, type Annotations, type Snapshot } from '#common/files/snapshot';
import { historyIdFor } from '#common/files/summary';
import { desktop, lab, pickFiles } from '../bridge';
import { attempt, useApp } from '../stores/app';
import { setRequest, useControls } from '../stores/controls';
import { historyChanged } from '../stores/library';
import { changeWorkspace, useResults, workspaceOf, type Tab } from '../stores/results';
import { abandon, run } from './running';

export function showExperiment(experiment: string): void {
  const request = useControls.getState().requests[experiment];
  if (request) setRequest(request);
  useApp.setState({ page: 'lab' });
}

const tabNamed = (experiment: string, view: string | undefined): Tab | undefined =>
  viewsOf(experiment).find((each) => each === view);

/** A built-in preset runs at once. One from a file may be huge, and waits unless it is cheap. */
export function loadPreset(preset: Preset, runNow: boolean): void {
  const { experiment } = preset.request;
  changeWorkspace(
    { tab: tabNamed(experiment, preset.view), focus: undefined, baseline: undefined },
    experiment,
  );
  useControls.setState({ preset });
  setRequest(preset.request);
  useApp.setState({ page: 'lab' });
  if (runNow) run();
}

export function showSnapshot(snapshot: Snapshot, historyId?: string): void {
  const { experiment, sweep } = snapshot.request;
  if (useResults.getState().activity?.experiment === experiment) abandon();
  const pictured = snapshot.runs.some(({ picture, curve }) => picture ?? curve);
  const ofSweep =
    sweep && !pictured
      ? tabNamed(experiment, sweep.some(({ name }) => name === 'size') ? 'speedup' : 'sweep')
      : undefined;
  const { recording, tab: current } = workspaceOf(experiment);
  const tab = snapshot === recording ? current : ofSweep;
  changeWorkspace(
    {
      result: { snapshot, pending: [], historyId },
      problem: undefined,
      focus: undefined,
      baseline: undefined,
      tab,
    },
    experiment,
  );
  useControls.setState({ preset: undefined });
  setRequest(snapshot.request);
  useApp.setState({ page: 'lab' });
}

export function openBytes(name: string, bytes: Uint8Array): void {
  const opened = readJson(name, bytes, (json) =>
    kindOf(json) === 'preset' ? presetFrom(json) : snapshotFrom(json),
  );
  if (opened.format === 'warpscope-preset') loadPreset(opened, false);
  else showSnapshot(opened);
}

export async function bytesOf(file: File): Promise<Uint8Array> {
  checkSize(file.name, file.size);
  return new Uint8Array(await file.arrayBuffer());
}

export function openFiles(files: File[]): void {
  for (const file of files) attempt(async () => openBytes(file.name, await bytesOf(file)));
}

export const chooseAndOpen = async (): Promise<void> =>
  desktop ? desktop.chooseFiles() : openFiles(await pickFiles({ multiple: true }));

/** A result that has a title, notes or a pin belongs in the history, even if it ran by itself. */
export async function annotate(annotations: Annotations): Promise<void> {
  const { result } = workspaceOf();
  if (!result) return;
  const snapshot = { ...result.snapshot, ...annotations };
  const { experiment } = snapshot.request;
  // The id is chosen here, so that a second change cannot overtake the first and save a twin.
  const historyId = result.historyId ?? historyIdFor(snapshot);
  changeWorkspace({ result: { ...result, snapshot, historyId } }, experiment);
  await lab.saveHistory({ id: historyId, snapshot });
  historyChanged();
}

/** A pinned result is the baseline for comparing, and is never pruned from the history. */
export function togglePin(): void {
  const { result, pinned } = workspaceOf();
  const pin = pinned?.createdAt !== result?.snapshot.createdAt;
  changeWorkspace({ pinned: pin ? result?.snapshot : undefined });
  attempt(() => annotate({ pinned: pin }));
}
