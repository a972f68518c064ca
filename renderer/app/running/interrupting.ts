/** A run that the user started never just vanishes: they are told, or for a long one, asked first. */
import { toast } from '../../stores/app';
import { useExecution, type Execution } from '../../stores/execution';

const LONG_RUN_MS = 15_000;

export const runOf = ({ title }: Execution): string => `The run of ${title}`;

export function usersRun(): Execution | undefined {
  const { current } = useExecution.getState();
  return current && !current.automatic && !current.stop.signal.aborted ? current : undefined;
}

const elapsedMs = ({ startedAt }: Execution): number => performance.now() - startedAt;

export const isLong = (run: Execution): boolean => elapsedMs(run) >= LONG_RUN_MS;

/** Cancels the user's run and then proceeds, unless they would rather not. `purpose` is "to …". */
export function interruptRun(purpose: string, proceed: () => void): void {
  const run = usersRun();
  if (!run) return proceed();
  const agree = () => {
    if (usersRun() === run) toast(`${[runOf(run), 'was cancelled', purpose].join(' ').trim()}.`);
    run.stop.abort();
    proceed();
  };
  if (!isLong(run)) return agree();
  useExecution.setState({ question: { about: run, elapsedMs: elapsedMs(run), purpose, agree } });
}
