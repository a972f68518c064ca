/** Bringing a program into the list, and taking it out. Nothing here runs one. */
import { join } from 'shlex';
import { sameJson } from '#common/base/collections';
import { draftKey, type ListedProgram } from '#common/files/listed-program';
import type { Origin } from '#common/files/origin';
import type { ProgramSnapshot } from '#common/files/program-snapshot';
import { withChanges } from '#common/files/settings/record-changes';
import type { ProgramOnHand } from '#common/protocol/desktop';
import { toast, useApp } from '../../stores/app';
import { useControls } from '../../stores/controls';
import {
  changeListedProgram,
  changeProgramWorkspace,
  listingOf,
  programWorkspaceOf,
  showing,
  shownId,
  sourcesOf,
  usePrograms,
  type ProgramWorkspace,
} from '../../stores/programs';
import { useResults } from '../../stores/results';
import { interruptRun } from '../running/interrupting';
import { abandon } from '../running/running';

export function showProgram(id: string): void {
  usePrograms.setState({ shown: id });
  useApp.setState({ page: 'program' });
}

function add(listed: ListedProgram, workspace: ProgramWorkspace = {}): void {
  const id = crypto.randomUUID();
  changeListedProgram(listed, id);
  changeProgramWorkspace(workspace, id);
  showProgram(id);
}

const findListed = (isWanted: (listed: ListedProgram, id: string) => unknown): string | undefined =>
  Object.entries(useControls.getState().programs).find(([id, listed]) => isWanted(listed, id))?.[0];

export function openProgram(name: string, { program, data }: ProgramOnHand, origin?: Origin): void {
  const known = findListed((listed, id) =>
    origin
      ? listed.origin?.id === origin.id
      : !listed.origin && sameJson(sourcesOf(id)?.files, program.files),
  );
  const workspace = origin ? { onDisk: program } : { data };
  if (!known) return add(origin ? { name, origin } : { name, program }, workspace);
  changeProgramWorkspace(workspace, known);
  showProgram(known);
}

export function openText(name: string, text: string): void {
  openProgram(name, { program: { files: [{ name, text }], units: [name] }, data: [] });
}

function takeOffList(id: string): void {
  if (useResults.getState().activity?.program === id) abandon();
  if (shownId() === id && useApp.getState().page === 'program') useApp.setState({ page: 'lab' });
  useControls.setState(({ programs }) => ({ programs: withChanges(programs, [{ key: id }]) }));
  usePrograms.setState(({ workspaces }) => ({
    workspaces: withChanges(workspaces, [{ key: id }]),
  }));
}

/** It goes to the listed program that has the same text, if there is one. */
export function showProgramSnapshot(snapshot: ProgramSnapshot, historyId?: string): void {
  const { program } = snapshot.request;
  const { activity } = useResults.getState();
  const known = findListed(
    (_, id) => id !== activity?.program && sameJson(sourcesOf(id)?.files, program.files),
  );
  const workspace = showing({ snapshot, historyId });
  const given = { args: join(program.args ?? []), defines: join(program.defines ?? []) };
  if (known) {
    if (listingOf(known).isVisiting) changeListedProgram({ ...given, isVisiting: true }, known);
    changeProgramWorkspace(workspace, known);
    return showProgram(known);
  }
  const visitor = findListed(({ isVisiting }) => isVisiting);
  if (visitor) takeOffList(visitor);
  const name = program.units[0]?.replace(/.*\//, '') ?? '';
  add({ name, program, ...given, isVisiting: true }, workspace);
}

export function editProgramFile(id: string, file: string, text: string): void {
  if (listingOf(id).isVisiting) changeListedProgram({}, id);
  useControls.setState(({ drafts }) => ({ drafts: { ...drafts, [draftKey(id, file)]: text } }));
}

/** For a followed program, whose own files Warpscope never writes. */
export function editCopyOfProgram({ program, data }: ProgramOnHand): void {
  const { name, args, defines, input, main, hasRun } = listingOf();
  const { check, file, tab } = programWorkspaceOf();
  add(
    { name: `Copy of ${name}`, program, args, defines, input, main, hasRun },
    { data, check, file, tab },
  );
}

export function removeProgram(id: string): void {
  const [listed, workspace] = [listingOf(id), programWorkspaceOf(id)];
  const kept = listed.program ? { ...listed, program: sourcesOf(id) } : listed;
  const remove = () => {
    takeOffList(id);
    toast(
      `Removed ${listed.name} from the list.${listed.origin ? ' Its files are untouched.' : ''}`,
      {
        action: { label: 'Undo', act: () => Promise.resolve(add(kept, workspace)) },
      },
    );
  };
  if (useResults.getState().activity?.program === id) interruptRun('to remove it', remove);
  else remove();
}
