import { useState, type FormEvent } from 'react';
import { messageOf } from '#common/errors';
import { LONGEST_NAME, LONGEST_TEXT } from '#common/files/preset';
import { Button } from './Button';
import { Dialog } from './Dialog';

interface Field {
  label: string;
  initial?: string;
}

interface Props {
  title: string;
  name: Field & { required?: boolean };
  text: Field & { placeholder?: string };
  /** What is being named. */
  about: string;
  /** If this fails, the dialog stays open and says why. */
  onSave: (name: string, text: string) => Promise<void>;
  onClose: () => void;
}

/** Asks for a name, and for some text to go with it. */
export function NameDialog({ title, name, text, about, onSave, onClose }: Props) {
  const [typedName, setName] = useState(name.initial ?? '');
  const [typedText, setText] = useState(text.initial ?? '');
  const [problem, setProblem] = useState<string>();
  function save(event: FormEvent): void {
    event.preventDefault();
    onSave(typedName.trim(), typedText).then(onClose, (error: unknown) =>
      setProblem(messageOf(error)),
    );
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <form className="form" onSubmit={save}>
        <label>
          <span>{name.label}</span>
          <input
            required={name.required}
            pattern={name.required ? '.*\\S.*' : undefined}
            maxLength={LONGEST_NAME}
            value={typedName}
            onChange={(event) => setName(event.target.value)}
          />
        </label>
        <label>
          <span>{text.label}</span>
          <textarea
            rows={4}
            maxLength={LONGEST_TEXT}
            value={typedText}
            placeholder={text.placeholder}
            onChange={(event) => setText(event.target.value)}
          />
        </label>
        <div className="row wide">
          <p className={problem ? 'bad' : 'muted'} role="status">
            {problem ?? about}
          </p>
          <div className="spacer" />
          <Button look="primary" type="submit">
            Save
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
