import { useEffect, useId, useState, type ReactNode } from 'react';
import { sameJson } from '#common/collections';
import { messageOf } from '#common/errors';
import { run } from '../../app/running';
import { markUnreadable } from '../../stores/controls';
import { FindingNote } from '../../ui/FindingNote';

/** Half-typed text is often unreadable, so its message waits for a pause. */
const COMPLAIN_AFTER_MS = 600;

interface Props<Value> {
  label: string;
  /** Stands in place of the label, which then only names the input. */
  heading?: ReactNode;
  help?: string;
  value: Value;
  read: (text: string) => Value;
  write: (value: Value) => string;
  /** May throw, to refuse the value. */
  onChange: (value: Value) => void;
  after?: ReactNode;
}

/** Passes on each value as it is typed. The text stays as typed until the field is left. */
export function TextField<Value>({
  label,
  heading,
  help,
  value,
  read,
  write,
  onChange,
  after,
}: Props<Value>) {
  const id = useId();
  const [draft, setDraft] = useState<{ text: string; over: Value; problem?: string }>();
  const [complaint, setComplaint] = useState<string>();
  // When a fix or a preset changes the value, what was typed no longer applies.
  const typed = draft && sameJson(draft.over, value) ? draft : undefined;
  const problem = typed?.problem;

  useEffect(() => {
    markUnreadable(label, problem);
    const timer = setTimeout(() => setComplaint(problem), problem ? COMPLAIN_AFTER_MS : 0);
    return () => {
      clearTimeout(timer);
      markUnreadable(label, undefined);
    };
  }, [label, problem]);

  function type(text: string): void {
    try {
      const next = read(text);
      if (!sameJson(next, value)) onChange(next);
      setDraft({ text, over: next });
    } catch (error) {
      setDraft({ text, over: value, problem: messageOf(error) });
    }
  }

  const shown = complaint && problem;
  return (
    <>
      <div className="field" title={help}>
        {heading ?? <label htmlFor={id}>{label}</label>}
        <div className="row">
          <input
            id={id}
            aria-label={label}
            aria-invalid={Boolean(shown)}
            aria-describedby={shown ? `${id}-problem` : undefined}
            autoComplete="off"
            value={typed?.text ?? write(value)}
            onChange={(event) => type(event.target.value)}
            onBlur={() => problem ?? setDraft(undefined)}
            onKeyDown={(event) =>
              event.key === 'Enter' && !event.ctrlKey && !event.metaKey && run()
            }
          />
          {after}
        </div>
      </div>
      {shown && (
        <div id={`${id}-problem`} role="alert">
          <FindingNote
            finding={{ code: 'unreadable', severity: 'error', message: shown }}
            onFix={() => undefined}
          />
        </div>
      )}
    </>
  );
}
