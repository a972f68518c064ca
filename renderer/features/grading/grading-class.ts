/** What the Class page does. It is kept outside the page, so that it goes on behind other pages. */
import { strToU8, zipSync } from 'fflate';
import { create } from 'zustand';
import { unique } from '#common/base/collections';
import { InputError, messageOf } from '#common/base/errors';
import { DEFINITION_FILE } from '#common/files/problems/problem-file';
import { holdsProblem } from '#common/files/problems/problem-pack';
import { paramsFor, type Case } from '#common/grading/assignment';
import { feedbackPages } from '#common/grading/feedback-page';
import { gradeClass } from '#common/grading/grade-class';
import { partsOf, type HandedIn } from '#common/grading/handed-in';
import type { ClassReport, Graded } from '#common/grading/report';
import { type ProblemKey } from '#common/model/problems/problem-key';
import { seed as seedParam } from '#common/model/problems/standard-params';
import { CUSTOM } from '#common/model/source/own-kernel';
import { droppedIn, looseFiles, pickFolder, type Given } from '../../app/opening/browser-files';
import { bytesOf } from '../../app/opening/presets-and-snapshots';
import { saveAs } from '../../app/commands';
import { showOwnKernel } from '../../app/own-kernel';
import { followFolder, wholeProblem } from '../../app/opening/problems';
import { receiveGiven } from '../../app/opening/receiving';
import { lab, passOnDrop, pickFiles } from '../../bridge';
import { toast, useApp } from '../../stores/app';
import { replaceRequest, useControls } from '../../stores/controls';

interface ClassState {
  /** Until the user chooses, it is the one that the lab shows. */
  problem?: ProblemKey;
  /** As typed. Without one, a fresh seed is drawn. */
  seed: string;
  files?: HandedIn[];
  work?: { done: number; total: number; stop: AbortController };
  report?: ClassReport;
  failure?: string;
}

export const useClass = create<ClassState>(() => ({ seed: '' }));

const handedInFrom = ({ folder, files }: Given): HandedIn[] =>
  [...files].map(([name, file]) => ({
    path: folder ? `${folder}/${name}` : name,
    foundAs: folder && name,
    isPlain: true,
    size: file.size,
    modifiedMs: file.lastModified,
    read: async (from, length) =>
      new Uint8Array(await file.slice(from, from + length).arrayBuffer()),
  }));

/** The earlier marks stay until there are new ones, and can then be brought back. */
export async function grade(chosenKey: ProblemKey, files: HandedIn[]): Promise<void> {
  const { requests, options, problems } = useControls.getState();
  const { seed: typed, work, ...earlier } = useClass.getState();
  if (work) throw new InputError('A class is being graded. Stop that first.');
  if (!requests[chosenKey] || files.length === 0) return;
  if (requests[chosenKey].problem && !problems[chosenKey]?.trusted)
    throw new InputError(
      'This problem has code of its own. Open it, and choose "Trust and run" first.',
    );
  const seed = typed.trim() ? seedParam.read(typed) : undefined;

  const stop = new AbortController();
  const onProgress = (done: number, total: number) =>
    useClass.setState({ work: { done, total, stop } });
  useClass.setState({ problem: chosenKey, failure: undefined, ...(!earlier.report && { files }) });
  onProgress(0, 0);
  try {
    const key = await followFolder(chosenKey);
    useClass.setState({ problem: key });
    const problem = wholeProblem(key);
    const on = { experiment: problem?.name ?? key, problem };
    const chosen = unique(files.map(({ path }) => partsOf(path)[0] ?? '')).sort();
    const watcher = { signal: stop.signal, onProgress, onNews: toast };
    const report = await gradeClass(lab, { on, files, chosen, options, seed }, watcher);
    useClass.setState({ files, report });
    if (earlier.report?.isComplete) offerBack(earlier);
  } catch (error) {
    if (!stop.signal.aborted) useClass.setState({ failure: messageOf(error) });
  } finally {
    useClass.setState({ work: undefined });
  }
}

function offerBack({ files, report }: Pick<ClassState, 'files' | 'report'>): void {
  const act = () => Promise.resolve(useClass.setState({ files, report }));
  toast('These marks replace the earlier ones.', { action: { label: 'Undo', act } });
}

export async function chooseAndGrade(key: ProblemKey, kind: 'files' | 'folder'): Promise<void> {
  const given =
    kind === 'files' ? looseFiles(await pickFiles({ multiple: true })) : await pickFolder();
  if (given) await grade(key, handedInFrom(given));
}

async function isProblem({ folder, files }: Given): Promise<boolean> {
  if (files.has(DEFINITION_FILE)) return true;
  const [only, another] = files.values();
  if (folder || another || !only?.name.endsWith('.warpscope')) return false;
  return holdsProblem(await bytesOf(only));
}

/** A problem that is dropped here opens, as it does anywhere else. */
export async function gradeDropped(key: ProblemKey, dropped: DataTransfer): Promise<void> {
  const given = await Promise.all(droppedIn(dropped).map((read) => read()));
  const [only, another] = given;
  if (!only || another || !(await isProblem(only))) await grade(key, given.flatMap(handedInFrom));
  else if (!passOnDrop()) await receiveGiven(only);
}

export async function saveFeedback(report: ClassReport): Promise<void> {
  const pages: Record<string, Uint8Array> = {};
  for await (const { name, html } of feedbackPages(report)) pages[name] = strToU8(html);
  await saveAs('feedback.zip', new Blob([zipSync(pages)]));
}

/** It arrives as any kernel from a file does, and leaves the user's own as it is. */
export async function showInLab(
  { assignment }: ClassReport,
  graded: Graded,
  testCase: Case,
): Promise<void> {
  const solution = await graded.solution();
  const params = paramsFor(testCase, solution);
  replaceRequest({ ...assignment.on, params, variants: [CUSTOM], kernel: solution.kernel });
  useApp.setState({ page: 'lab' });
  showOwnKernel();
}
