import { ChevronLeft, ChevronRight } from 'lucide-react';
import { Button } from '../../ui/Button';

interface Props {
  noun: string;
  text: string;
  values: number[];
  value: number;
  onChange: (value: number) => void;
}

/** It goes round, so that the button under the keyboard's focus is never disabled. */
export function Stepper({ noun, text, values, value, onChange }: Props) {
  const step = (by: number) => ({
    small: true,
    disabled: values.length < 2,
    onClick: () => onChange(values.at((values.indexOf(value) + by) % values.length) ?? value),
  });
  return (
    <div className="stepper">
      <Button look="quiet" icon={ChevronLeft} label={`Previous ${noun}`} {...step(-1)} />
      <span>{text}</span>
      <Button look="quiet" icon={ChevronRight} label={`Next ${noun}`} {...step(1)} />
    </div>
  );
}
