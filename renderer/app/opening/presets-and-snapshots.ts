/** Bringing presets and snapshots into the lab. */
import { viewsOf } from '#common/views/charts/view-names';
import { kindOf } from '#common/files/header';
import { checkSize, readJson } from '#common/files/json';
import { presetFrom, type Preset } from '#common/files/preset';
import { anySnapshotFrom, isOfProgram } from '#common/files/program-snapshot';
import type { Snapshot } from '#common/files/snapshot';
import { useApp } from '../../stores/app';
import {
  hasUntrustedProblem,
  replaceRequest,
  setRequest,
  useControls,
} from '../../stores/controls';
import { addOpenedFile, useOpenedFiles, type OpenedFile } from '../../stores/opened-files';
import { changeWorkspace, useResults, workspaceOf, type Tab } from '../../stores/results';
import { annotate } from '../saving/annotations';
import { interruptRun } from '../running/interrupting';
import { showProgramSnapshot } from '../programs/listing';
import { abandon, run } from '../running/running';
import type { Request } from '#common/model/request-schema';
import { problemKey } from '#common/model/problems/problem-key';
import { packedProblemFrom } from '#common/files/problems/problem-pack';
import { openPackedProblem } from './problems';

export function showExperiment(experiment: string): void {
  const request = useControls.getState().requests[experiment];
  if (request) setRequest(request);
  useApp.setState({ page: 'lab' });
}

const tabNamed = (request: Request, view: string | undefined): Tab | undefined =>
  viewsOf(request).find((each) => each === view);

/** A built-in preset runs at once. One from a file may be huge, and waits unless it is cheap. */
export function loadPreset(preset: Preset, runNow: boolean): void {
  const experiment = problemKey(preset.request);
  changeWorkspace(
    { tab: tabNamed(preset.request, preset.view), focus: undefined, baseline: undefined },
    experiment,
  );
  replaceRequest(preset.request, preset);
  useApp.setState({ page: 'lab' });
  if (runNow && !hasUntrustedProblem(useControls.getState())) run();
}

function putOnShow(snapshot: Snapshot, historyId?: string): void {
  const experiment = problemKey(snapshot.request);
  const { sweep } = snapshot.request;
  if (useResults.getState().activity?.experiment === experiment) abandon();
  const pictured = snapshot.runs.some(({ picture, curve }) => picture ?? curve);
  const ofSweep =
    sweep && !pictured
      ? tabNamed(snapshot.request, sweep.some(({ name }) => name === 'size') ? 'speedup' : 'sweep')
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
  replaceRequest(snapshot.request);
  useApp.setState({ page: 'lab' });
}

/** It takes the place of its experiment's run, if one is under way. `then` follows once it has. */
export function showSnapshot(snapshot: Snapshot, historyId?: string, then?: () => void): void {
  const show = () => {
    putOnShow(snapshot, historyId);
    then?.();
  };
  if (useResults.getState().activity?.experiment === problemKey(snapshot.request))
    interruptRun('to open a saved run', show);
  else show();
}

/** The title and notes that the user gave their own run go along. */
export function showRecording(recording: Snapshot): void {
  const { title, notes } = workspaceOf().result?.snapshot ?? {};
  showSnapshot(recording, undefined, () => {
    if (title || notes) annotate({ ...(title && { title }), ...(notes && { notes }) });
  });
}

export function showFile(file: OpenedFile): void {
  const { contents } = file;
  const mark = () => useOpenedFiles.setState({ chosen: file });
  if (contents.format === 'warpscope-preset') loadPreset(contents, false);
  else if (isOfProgram(contents)) showProgramSnapshot(contents);
  else return showSnapshot(contents, undefined, mark);
  mark();
}

const READERS = { preset: presetFrom, snapshot: anySnapshotFrom, problem: packedProblemFrom };

export function openBytes(name: string, bytes: Uint8Array): void {
  const contents = readJson(name, bytes, (json) => READERS[kindOf(json)](json));
  if (contents.format === 'warpscope-problem') return openPackedProblem(contents);
  const file = { name, contents };
  addOpenedFile(file);
  showFile(file);
}

export async function bytesOf(file: File): Promise<Uint8Array> {
  checkSize(file.name, file.size);
  return new Uint8Array(await file.arrayBuffer());
}

export const openFile = async (file: File): Promise<void> =>
  openBytes(file.name, await bytesOf(file));
