/** Closing the page saves what is waiting, and asks first if something would still be lost. */
import { desktop } from '../../bridge';
import { attempt, useApp } from '../../stores/app';
import { useExecution } from '../../stores/execution';
import { saveAnnotations } from './annotations';
import { isLong, runOf, usersRun } from '../running/interrupting';
import { saveControls } from './controls';

function hasUnsavedText(): boolean {
  const { unsavedKernel, unsavedNotes } = useApp.getState();
  return unsavedKernel !== undefined || unsavedNotes !== undefined;
}

let lastWarning = '';

function warnDesktop(): void {
  const run = usersRun();
  const warning = [
    run && `${runOf(run)} will be cancelled.`,
    hasUnsavedText() && 'Some of your text could not be saved.',
  ]
    .filter(Boolean)
    .join(' ');
  if (warning !== lastWarning) attempt(() => desktop?.setCloseWarning(warning));
  lastWarning = warning;
}

export function guardLeaving(): void {
  useApp.subscribe(warnDesktop);
  useExecution.subscribe(warnDesktop);
  addEventListener('beforeunload', (event) => {
    saveControls();
    saveAnnotations();
    const run = usersRun();
    if (desktop || !(hasUnsavedText() || (run && isLong(run)))) return;
    event.preventDefault();
    // Chromium before 119 looks only at this.
    event.returnValue = 'Leave?';
  });
}
