/** Tells what the user has opened or dropped, and hands it to the part of the window that shows it. */
import { strToU8 } from 'fflate';
import { InputError } from '#common/base/errors';
import {
  belongsToProblem,
  DEFINITION_FILE,
  readProblem,
} from '#common/files/problems/problem-file';
import { readSource } from '#common/files/kernel-source';
import type { ProblemData } from '#common/model/problems/definition';
import type { ProblemKey } from '#common/model/problems/problem-key';
import type { Opened } from '#common/protocol/desktop';
import { desktop, pickFiles } from '../../bridge';
import { attempt, complain, toast } from '../../stores/app';
import { useControls } from '../../stores/controls';
import { droppedIn, looseFiles, pickFolder, type Given } from './browser-files';
import { bytesOf, openBytes, openFile } from './presets-and-snapshots';
import { openProblem, readFolderOf, reloadProblem } from './problems';
import { groupFiles, isSource } from '#common/files/grouping';
import { hasMain } from '#common/files/listed-program';
import { dataFiles, namesData, programFromFiles } from '#common/files/program-files';
import { openAsKernel } from '../own-kernel';
import { openProgram } from '../programs/listing';

export function receive(opened: Opened): void {
  if (opened.type === 'problem') openProblem(opened.problem, opened.origin);
  else if (opened.type === 'file') openBytes(opened.name, strToU8(atob(opened.base64), true));
  else if (!openAsKernel(opened.program)) openProgram(opened.name, opened, opened.origin);
}

/** With its hidden cases. */
async function problemIn({ folder, files }: Given): Promise<ProblemData> {
  const definition = files.get(DEFINITION_FILE);
  if (!definition) throw new InputError(`${folder} has no ${DEFINITION_FILE}.`);
  const texts: Record<string, string> = {};
  for (const [name, file] of files) {
    if (belongsToProblem(name.toLowerCase()))
      texts[name.toLowerCase()] = readSource(name, await bytesOf(file));
  }
  const name = folder ? `${folder}/${DEFINITION_FILE}` : DEFINITION_FILE;
  return readProblem(name, await bytesOf(definition), texts);
}

/** Of a folder's other files, only those are read that the program names. */
async function programIn({ folder, files }: Given): Promise<Opened> {
  const read = (isWanted: (name: string) => boolean) =>
    Promise.all(
      [...files]
        .filter(([name]) => isWanted(name))
        .map(async ([name, file]) => ({ name, bytes: await bytesOf(file) })),
    );
  const { program } = programFromFiles(await read(isSource));
  const isData = folder ? namesData(program) : () => true;
  const data = dataFiles(await read((name) => !isSource(name) && isData(name)));
  return { type: 'program', name: folder ?? program.units[0] ?? '', program, data };
}

async function receiveGroup(given: Given): Promise<void> {
  const [[name = '', file] = []] = given.files;
  if (given.files.has(DEFINITION_FILE)) openProblem(await problemIn(given));
  else if (given.folder || isSource(name)) receive(await programIn(given));
  else if (file) await openFile(file);
}

export async function receiveGiven(given: Given): Promise<void> {
  if (given.folder) return receiveGroup(given);
  for (const names of groupFiles([...given.files.keys()]))
    await receiveGroup(looseFiles(names.flatMap((name) => given.files.get(name) ?? []))).catch(
      complain,
    );
}

/** Answers whether the text is CUDA, and so has been opened. */
export function receivePaste(text: string): boolean {
  const name = 'pasted.cu';
  if (!hasMain({ name, text }) && !text.includes('__global__')) return false;
  attempt(() =>
    receive({ type: 'program', name, ...programFromFiles([{ name, bytes: strToU8(text) }]) }),
  );
  return true;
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
export async function reload(key: ProblemKey): Promise<void> {
  const listed = useControls.getState().problems[key];
  if (listed && !desktop) {
    const given = await pickFolder();
    if (given) reloadProblem(key, await problemIn(given));
    return;
  }
  const opened = await readFolderOf(key);
  if (opened) reloadProblem(key, opened.problem, opened.origin);
  else toast('This did not come from a folder of yours.');
}
