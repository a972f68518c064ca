/** Running a program, which happens only when the user asks, and following its files. */
import { strToU8 } from 'fflate';
import { sameJson } from '#common/base/collections';
import { InputError, messageOf } from '#common/base/errors';
import { asListed, wordsOf, type ListedProgram } from '#common/files/listed-program';
import { DEFAULT_CHECK_OPTIONS, type CheckJob, type Program } from '#common/model/program';
import { toBase64 } from '#common/model/tile';
import type { ProgramOnHand } from '#common/protocol/desktop';
import { desktop, lab } from '../../bridge';
import { attempt, complain, useApp } from '../../stores/app';
import { useControls } from '../../stores/controls';
import { useExecution, type Execution } from '../../stores/execution';
import { historyChanged } from '../../stores/library';
import {
  changeListedProgram,
  changeProgramWorkspace,
  listingOf,
  programWorkspaceOf,
  showing,
  shownId,
  sourcesOf,
  type Check,
} from '../../stores/programs';
import { useResults } from '../../stores/results';
import { interruptRun } from '../running/interrupting';
import { forget, withdrawAutomatic } from '../running/running';

const ONLY_ON_DESKTOP =
  'Only the desktop app can read a program from the disk again. Drop it here once more.';

const inputOf = ({ input }: ListedProgram): string | undefined =>
  input ? toBase64(strToU8(input.endsWith('\n') ? input : `${input}\n`)) : undefined;

/** Its text and its data files, as they are at this moment. */
export async function programOnHand(id = shownId()): Promise<ProgramOnHand> {
  const [{ origin, args }, program] = [listingOf(id), sourcesOf(id)];
  if (origin && desktop)
    return desktop.readProgram({ id: origin.id, args: wordsOf('Arguments', args) });
  if (!program) throw new InputError(ONLY_ON_DESKTOP);
  return { program, data: programWorkspaceOf(id).data ?? [] };
}

async function jobOf(id: string): Promise<CheckJob> {
  const [{ program, data }, listed] = [await programOnHand(id), listingOf(id)];
  const { device } = useControls.getState().options;
  const { budgetSeconds = DEFAULT_CHECK_OPTIONS.budgetSeconds } = listed;
  const options = { device, budgetSeconds, trustProgram: true };
  return { program: asListed(program, listed), data, inputBase64: inputOf(listed), options };
}

async function check(id: string): Promise<void> {
  withdrawAutomatic();
  const stop = new AbortController();
  const mine: Execution = {
    title: listingOf(id).name,
    automatic: false,
    stop,
    startedAt: performance.now(),
  };
  const isCurrent = () => useExecution.getState().current === mine;
  const emit = ({ label }: { label: string }) =>
    void (
      isCurrent() && useResults.setState({ activity: { program: id, label, automatic: false } })
    );
  useExecution.setState({ current: mine, question: undefined });
  changeListedProgram({ hasRun: true }, id);
  changeProgramWorkspace({ failure: undefined }, id);
  emit({ label: 'Reading' });
  try {
    const job = await jobOf(id);
    const { snapshot, historyId, warning, files } = await lab.check(
      { ...job, keep: true },
      { signal: stop.signal, emit },
    );
    if (isCurrent()) changeProgramWorkspace(showing({ snapshot, historyId, job, files }), id);
    if (historyId) historyChanged();
    if (warning) complain(warning);
  } catch (error) {
    if (isCurrent()) changeProgramWorkspace({ failure: messageOf(error) }, id);
  } finally {
    if (isCurrent()) forget();
  }
}

export function runProgram(id = shownId()): void {
  if (useApp.getState().connected === false)
    throw new Error('Nothing can run until the server is back.');
  interruptRun('to start another', () => void check(id));
}

/** What has changed since the check, as the subject of a sentence. */
export function changeSince(
  { snapshot, job }: Check,
  sources: Program,
  listed: ListedProgram,
): string | undefined {
  const checked = snapshot.request.program;
  const textOf = (name: string) => sources.files.find((file) => file.name === name)?.text;
  const edited = checked.files.find(({ name, text }) => textOf(name) !== text);
  if (edited) return edited.name;
  if (!job) return undefined;
  try {
    const { args, defines, units } = asListed(sources, listed);
    if (!sameJson([args, defines, units], [checked.args, checked.defines, checked.units]))
      return 'What it is given';
  } catch {
    return 'What it is given';
  }
  return job.inputBase64 === inputOf(listed) ? undefined : 'Its input';
}

/** Keeps a program in step with the disk, until `signal` says to stop. */
export async function followProgram(
  id: string,
  originId: string,
  signal: AbortSignal,
): Promise<void> {
  if (!desktop) return changeProgramWorkspace({ unreadable: ONLY_ON_DESKTOP }, id);
  let isFirst = true;
  const emit = ({ program, failure }: { program?: Program; failure?: string }) => {
    const { onDisk, runsOnSave } = programWorkspaceOf(id);
    const isNew = program && !sameJson(program, onDisk);
    changeProgramWorkspace({ unreadable: failure, ...(isNew && { onDisk: program }) }, id);
    // What changed while the user was looking elsewhere is no save of theirs to act on.
    if (isNew && runsOnSave && !isFirst) attempt(() => runProgram(id));
    isFirst = false;
  };
  await desktop
    .followProgram(originId, { signal, emit })
    .catch((error: unknown) => emit({ failure: messageOf(error) }));
}
