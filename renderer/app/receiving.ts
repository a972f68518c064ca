/** Tells what the user has opened or dropped, and hands it to the part of the window that shows it. */
import { strToU8 } from 'fflate';
import { InputError } from '#common/base/errors';
import { DEFINITION_FILE, readProblem } from '#common/files/problem-file';
import { readSource } from '#common/files/source';
import { PROBLEM_FILE, type ProblemData } from '#common/model/problems/definition';
import type { Opened } from '#common/protocol/desktop';
import { desktop, pickFiles } from '../bridge';
import { complain, toast } from '../stores/app';
import { currentKey, useControls } from '../stores/controls';
import { droppedIn, looseFiles, pickFolder, type Given } from './browser-files';
import { bytesOf, openBytes, openFile } from './opening';
import { openProblem, reloadProblem } from './problems';

export function receive(opened: Opened): void {
  if (opened.type === 'problem') openProblem(opened.problem, opened.origin);
  else openBytes(opened.name, strToU8(atob(opened.base64), true));
}

/** With its hidden cases. */
export async function problemIn({ folder, files }: Given): Promise<ProblemData> {
  const definition = files.get(DEFINITION_FILE);
  if (!definition) throw new InputError(`${folder} has no ${DEFINITION_FILE}.`);
  const texts: Record<string, string> = {};
  for (const [name, file] of files) {
    if (PROBLEM_FILE.test(name.toLowerCase()))
      texts[name.toLowerCase()] = readSource(name, await bytesOf(file));
  }
  const name = folder ? `${folder}/${DEFINITION_FILE}` : DEFINITION_FILE;
  return readProblem(name, await bytesOf(definition), texts);
}

async function receiveGiven(given: Given): Promise<void> {
  if (given.folder || given.files.has(DEFINITION_FILE)) return openProblem(await problemIn(given));
  for (const file of given.files.values()) await openFile(file).catch(complain);
}

export async function receiveDrop(dropped: DataTransfer): Promise<void> {
  for (const read of droppedIn(dropped)) await read().then(receiveGiven).catch(complain);
}

export async function chooseAndOpen(kind: 'files' | 'folder'): Promise<void> {
  if (desktop) return desktop.chooseFiles(kind);
  const given =
    kind === 'files' ? looseFiles(await pickFiles({ multiple: true })) : await pickFolder();
  if (given) await receiveGiven(given);
}

/** A browser cannot read a folder a second time, so it asks for it again. */
export async function reload(): Promise<void> {
  const key = currentKey();
  const listed = useControls.getState().problems[key];
  if (listed && !desktop) {
    const given = await pickFolder();
    return given && reloadProblem(key, await problemIn(given));
  }
  if (!desktop || !listed?.origin) return toast('This did not come from a folder of yours.');
  const opened = await desktop.reopen(listed.origin.id);
  if (opened.type !== 'problem')
    throw new InputError(`${listed.origin.path} is no longer a problem.`);
  reloadProblem(key, opened.problem, opened.origin);
}
