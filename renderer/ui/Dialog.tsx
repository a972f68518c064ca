import { X } from 'lucide-react';
import { useEffect, useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { Toasts } from '../app/Toasts';
import { Button } from './Button';

/** Modal. It starts at its first field or at `data-first`, and gives the focus back when it goes. */
export function Dialog({
  title,
  className,
  tools,
  onClose,
  children,
}: {
  title: string;
  className?: string;
  /** They stand beside the title. */
  tools?: ReactNode;
  onClose: () => void;
  children: ReactNode;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [focusedBefore] = useState(document.activeElement);
  // Before the first frame, in which what it holds may scroll.
  useLayoutEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>('input:not([type=search]), [data-first]')?.focus();
  }, []);
  // Only once it is gone can anything behind it take the focus.
  useEffect(
    () => () => {
      if (focusedBefore instanceof HTMLElement) focusedBefore.focus();
    },
    [focusedBefore],
  );
  return (
    <dialog ref={dialog} className={className} aria-label={title} onClose={onClose}>
      <div className="dialog-head">
        <h2>{title}</h2>
        {tools}
        <Button look="quiet" icon={X} label="Close" onClick={() => dialog.current?.close()} />
      </div>
      {children}
      <Toasts />
    </dialog>
  );
}
