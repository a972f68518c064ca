import { useState, type FormEvent } from 'react';
import { messageOf } from '#common/base/errors';
import { LONGEST_NAME, LONGEST_TEXT } from '#common/files/preset';
import { Button } from './Button';
import { Dialog } from './Dialog';
import { excessOf, LimitedText } from './LimitedText';

interface Field<Key> {
  key: Key;
  label: string;
  initial?: string;
  /** Several lines, where the others are a name. */
  long?: boolean;
  placeholder?: string;
}

interface Props<Key extends string> {
  /** What was typed and not saved is there again when a dialog with this id opens. */
  id: string;
  title: string;
  fields: Field<Key>[];
  /** What is being named. */
  about: string;
  /** Gets the fields that have changed. If this fails, the dialog stays open and says why. */
  onSave: (changes: Partial<Record<Key, string>>) => Promise<void>;
  onClose: () => void;
}

const unsaved = new Map<string, Partial<Record<string, string>>>();

const limitOf = ({ long }: Field<string>): number => (long ? LONGEST_TEXT : LONGEST_NAME);

/** Asks for a name, and for some text to go with it. */
export function NameDialog<Key extends string>(props: Props<Key>) {
  const { id, title, fields, about, onSave, onClose } = props;
  const [typed, setTyped] = useState<Partial<Record<Key, string>>>(unsaved.get(id) ?? {});
  const [problem, setProblem] = useState<string>();
  const [saving, setSaving] = useState(false);
  const textOf = ({ key, initial }: Field<Key>) => typed[key] ?? initial ?? '';
  const tooLong = fields.some((field) => excessOf(textOf(field), limitOf(field)));

  function save(event: FormEvent): void {
    event.preventDefault();
    const changes: typeof typed = {};
    for (const field of fields) {
      const text = field.long ? textOf(field) : textOf(field).trim();
      if (text !== (field.initial ?? '')) changes[field.key] = text;
    }
    setSaving(true);
    const finish = () => {
      unsaved.delete(id);
      onClose();
    };
    onSave(changes).then(finish, (error: unknown) => {
      setSaving(false);
      setProblem(messageOf(error));
    });
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <form className="form" onSubmit={save}>
        {fields.map((field) => (
          <LimitedText
            key={field.key}
            label={field.label}
            value={textOf(field)}
            most={limitOf(field)}
            rows={field.long ? 4 : undefined}
            placeholder={field.placeholder}
            onChange={(text) => {
              const next = { ...typed, [field.key]: text };
              unsaved.set(id, next);
              setTyped(next);
              setProblem(undefined);
            }}
          />
        ))}
        <div className="row wide">
          <p className={problem ? 'bad' : 'muted'} role="status">
            {problem ?? about}
          </p>
          <div className="spacer" />
          <Button look="primary" type="submit" disabled={tooLong || saving}>
            Save
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
