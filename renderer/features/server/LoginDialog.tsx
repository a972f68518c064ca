/** A question of `ssh`, in its own words. The answer goes straight back, and is kept in no store. */
import type { FormEvent } from 'react';
import type { LoginQuestion } from '#common/model/server';
import { desktop } from '../../bridge';
import { attempt, useApp } from '../../stores/app';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import './server.css';

function Question({ id, text, kind, isRepeated }: LoginQuestion) {
  const reply = (answer?: string) => attempt(() => desktop?.answerLogin({ id, answer }));
  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    reply(event.currentTarget.querySelector('input')?.value ?? 'yes');
  }
  return (
    <Dialog title={kind === 'yes-no' ? 'Trust this server?' : 'Log in'} onClose={() => reply()}>
      <form className="login" onSubmit={submit}>
        <pre>{text}</pre>
        {kind === 'secret' && (
          <>
            <input type="password" aria-label="Answer" autoComplete="off" maxLength={1000} />
            <p className={isRepeated ? 'bad' : 'muted'} role="status">
              {isRepeated
                ? 'That was not accepted. Try again.'
                : 'It goes to ssh, and is not stored.'}
            </p>
          </>
        )}
        {kind === 'yes-no' && (
          <p className="muted">
            Say yes only if the server's administrator gives the same fingerprint.
          </p>
        )}
        <div className="row dialog-foot">
          <Button data-first onClick={() => reply()}>
            Cancel
          </Button>
          {kind !== 'notice' && (
            <Button look="primary" type="submit">
              {kind === 'secret' ? 'Log in' : 'Yes'}
            </Button>
          )}
        </div>
      </form>
    </Dialog>
  );
}

export function LoginDialog() {
  const question = useApp((state) => state.server.question);
  return question ? <Question key={question.id} {...question} /> : null;
}
