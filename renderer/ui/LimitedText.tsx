import { useId, type ChangeEvent } from 'react';
import { count } from '#common/base/format';

export const excessOf = (text: string, most: number): string | undefined =>
  text.length > most
    ? `This has ${count(text.length)} characters, and is not saved until it has ${count(most)} at most.`
    : undefined;

interface Props {
  label: string;
  value: string;
  most: number;
  /** Makes it a box of several lines. */
  rows?: number;
  placeholder?: string;
  onChange: (text: string) => void;
}

/** A row of a form. Text over the limit stays and is marked, where `maxLength` would cut a paste. */
export function LimitedText({ label, value, most, rows, placeholder, onChange }: Props) {
  const id = useId();
  const problem = excessOf(value, most);
  const shared = {
    value,
    placeholder,
    'aria-invalid': problem !== undefined,
    'aria-describedby': problem && id,
    onChange: (event: ChangeEvent<{ value: string }>) => onChange(event.target.value),
  };
  return (
    <>
      <label>
        <span>{label}</span>
        {rows ? <textarea rows={rows} {...shared} /> : <input {...shared} />}
      </label>
      {problem && (
        <p id={id} className="bad form-note" role="alert">
          {problem}
        </p>
      )}
    </>
  );
}
