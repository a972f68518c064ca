import { CircleAlert, X } from 'lucide-react';
import { attempt, dismiss, useApp } from '../stores/app';
import { Button } from '../ui/Button';

export function Toasts() {
  const toasts = useApp((state) => state.toasts);
  return (
    <section className="toasts" aria-label="Messages" aria-live="polite">
      {toasts.map(({ id, message, problem, action }) => (
        <div key={id} className="toast" role={problem ? 'alert' : undefined}>
          {problem && <CircleAlert size={16} className="bad" aria-hidden />}
          <p>{message}</p>
          {action && (
            <Button small once onClick={() => attempt(() => action.act().then(() => dismiss(id)))}>
              {action.label}
            </Button>
          )}
          <Button look="quiet" small once icon={X} label="Dismiss" onClick={() => dismiss(id)} />
        </div>
      ))}
    </section>
  );
}
