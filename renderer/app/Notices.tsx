/** What the user must know on every page, for as long as it holds. */
import { CircleAlert, Unplug } from 'lucide-react';
import { useState, type FormEvent } from 'react';
import { messageOf } from '#common/base/errors';
import { ServerNotice } from '../features/server/ServerNotice';
import { attempt, useApp } from '../stores/app';
import { Button } from '../ui/Button';
import { saveAs } from './commands';
import { moveTo } from './new-address';
import { unsavedEdit } from './saving/controls';
import { draftKey } from '#common/files/listed-program';

function Disconnection() {
  const refused = useApp((state) => state.refused);
  const [address, setAddress] = useState('');
  const [problem, setProblem] = useState<string>();
  function connect(event: FormEvent): void {
    event.preventDefault();
    try {
      moveTo(address);
    } catch (error) {
      setProblem(messageOf(error));
    }
  }
  return (
    <form className="notice" onSubmit={connect}>
      <Unplug size={15} aria-hidden />
      <p role="status">
        <b>{refused ? 'The server has been started again.' : 'The server does not answer.'}</b>{' '}
        {problem ??
          (refused
            ? 'Paste the new address that it printed, and this page goes on where it was.'
            : 'This page keeps trying. If you start the server again, paste its new address.')}
      </p>
      <input
        aria-label="New address"
        aria-invalid={problem !== undefined}
        placeholder="http://127.0.0.1:…"
        autoComplete="off"
        value={address}
        onChange={(event) => {
          setAddress(event.target.value);
          setProblem(undefined);
        }}
      />
      <Button type="submit">Connect</Button>
    </form>
  );
}

async function saveKernels(): Promise<void> {
  const { drafts, programs = [] } = unsavedEdit();
  const files = new Map(
    programs.flatMap(({ key, value }) =>
      (value?.program?.files ?? []).map(({ name, text }) => [draftKey(key, name), text] as const),
    ),
  );
  for (const { experiment, source } of drafts) files.set(experiment, source);
  for (const [key, text] of files) {
    const name = key.replace(/.*\/|@[\da-f]+$/g, '');
    await saveAs(name.includes('.') ? name : `${name}.cu`, text);
  }
}

export function Notices() {
  const { connected, unsavedKernel, unsavedNotes } = useApp();
  const cause = unsavedKernel ?? unsavedNotes;
  const what = [unsavedKernel && 'kernel', unsavedNotes && 'title, notes or pin'].filter(Boolean);
  return (
    <>
      {connected === false && <Disconnection />}
      <ServerNotice />
      {cause && (
        <div className="notice" role="alert">
          <CircleAlert size={15} aria-hidden />
          <p>
            <b>Not saved yet: your {what.join(', and your ')}.</b> {connected && cause} Warpscope
            keeps trying.
          </p>
          {unsavedKernel && <Button onClick={() => attempt(saveKernels)}>Save as a file</Button>}
        </div>
      )}
    </>
  );
}
