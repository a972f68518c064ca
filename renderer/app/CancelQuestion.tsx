import { duration } from '#common/base/format';
import { attempt } from '../stores/app';
import { useExecution } from '../stores/execution';
import { useResults } from '../stores/results';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { runOf } from './running/interrupting';

const close = (): void => useExecution.setState({ question: undefined });

export function CancelQuestion() {
  const { current, question } = useExecution();
  const share = useResults((state) => state.activity?.share);
  if (!question) return null;
  const { about, elapsedMs, purpose, agree } = question;
  const running = current === about;
  const progress =
    share === undefined
      ? '. What it has done until now would be kept.'
      : `, and is ${Math.round(100 * share)}% done. Only the variants that have finished would be kept.`;
  const goOn = () => {
    close();
    attempt(agree);
  };
  return (
    <Dialog title={`${`Cancel the run ${purpose}`.trim()}?`} onClose={close}>
      <p>
        {runOf(about)}{' '}
        {running
          ? `has taken ${duration(1000 * Math.round(elapsedMs / 1000), 'round')} so far${progress}`
          : 'has now finished, so there is nothing to cancel.'}
      </p>
      <div className="row dialog-foot">
        <Button onClick={goOn}>{running ? 'Cancel the run' : 'Go on'}</Button>
        <Button look="primary" data-first onClick={close}>
          {running ? 'Keep running' : 'See the result'}
        </Button>
      </div>
    </Dialog>
  );
}
