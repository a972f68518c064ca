import { useEffect, useEffectEvent, useId, useState, type ReactNode } from 'react';
import { sameJson } from '#common/base/collections';
import { messageOf } from '#common/base/errors';
import { run } from '../../app/running/running';
import { useApp } from '../../stores/app';
import {
  markUnreadable,
  useControls,
  useKey,
  useRequest,
  useUnreadable,
} from '../../stores/controls';
import { FindingNote } from '../../ui/FindingNote';
import { TermLabel } from '../../ui/Term';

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
  const request = useRequest();
  const experiment = useKey();
  const unreadable = useUnreadable(label);
  const problem = unreadable?.problem;
  const [draft, setDraft] = useState<{ text: string; over: Value }>();
  const [complaining, setComplaining] = useState(problem !== undefined);
  // When a fix or a preset changes the value, what was typed no longer applies.
  const typed = unreadable ?? (draft && sameJson(draft.over, value) ? draft : undefined);

  /** Answers with the draft, if the text could be read. */
  function passOn(text: string): typeof draft {
    try {
      const next = read(text);
      if (!sameJson(next, value)) onChange(next);
      markUnreadable(experiment, label);
      return { text, over: next };
    } catch (error) {
      markUnreadable(experiment, label, { text, over: value, problem: messageOf(error) });
      return undefined;
    }
  }

  // Text may have been refused because of another field, as when a sweep has too many points.
  const reconsider = useEffectEvent(() => {
    if (!unreadable) return;
    if (sameJson(unreadable.over, value)) passOn(unreadable.text);
    else markUnreadable(experiment, label);
  });
  useEffect(() => reconsider(), [request]);

  useEffect(() => {
    const wrong = problem !== undefined;
    const timer = setTimeout(() => setComplaining(wrong), wrong ? COMPLAIN_AFTER_MS : 0);
    return () => clearTimeout(timer);
  }, [problem]);

  // The text outlasts a visit to another page, but not its field.
  useEffect(
    () => () => {
      if (useApp.getState().page === 'lab' && useControls.getState().experiment === experiment)
        markUnreadable(experiment, label);
    },
    [experiment, label],
  );

  const shown = complaining && problem;
  return (
    <>
      <div className="field">
        {heading ?? (
          <label htmlFor={id}>
            <TermLabel text={label} />
          </label>
        )}
        <div className="row">
          <input
            id={id}
            title={help}
            aria-label={label}
            aria-invalid={Boolean(shown)}
            aria-describedby={shown ? `${id}-problem` : undefined}
            autoComplete="off"
            value={typed?.text ?? write(value)}
            onChange={(event) => setDraft(passOn(event.target.value))}
            onBlur={() => setDraft(undefined)}
            onKeyDown={(event) =>
              event.key === 'Enter' && !event.ctrlKey && !event.metaKey && run()
            }
          />
          {after}
        </div>
      </div>
      {shown && (
        <div id={`${id}-problem`} role="alert">
          <FindingNote finding={{ severity: 'error', message: shown }} />
        </div>
      )}
    </>
  );
}
