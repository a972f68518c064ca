import { Check } from 'lucide-react';
import type { CommandId } from '#common/protocol/commands';
import type { NextStep, WithoutGpu } from '#common/views/tables/without-gpu';
import { perform } from '../../app/commands';
import { desktop } from '../../bridge';
import { openManual } from '../../stores/manual';
import { Button } from '../../ui/Button';
import { WithTerms } from '../../ui/Term';

/** The other steps are taken outside the window, and lead to the manual. */
const BUTTONS: Partial<Record<NextStep['id'], [label: string, command: CommandId]>> = {
  learn: ['Learn', 'course'],
  ...(desktop && { server: ['Connect…', 'server'] }),
};

function Step({ id, title, text, address }: NextStep) {
  const [label, command] = BUTTONS[id] ?? ['Read how'];
  return (
    <div className="capability">
      <div className="spacer">
        <h3>{title}</h3>
        <p className="muted">{text}</p>
      </div>
      <Button onClick={() => (command ? perform(command) : openManual(address))}>{label}</Button>
    </div>
  );
}

export const NoGpu = ({ reason, works, steps }: WithoutGpu) => (
  <div className="device no-gpu">
    <section className="card">
      <h2>What works without a GPU</h2>
      <p className="muted">{reason} Only a GPU's times, and the tuned kernels, need one.</p>
      {works.map((text) => (
        <div key={text} className="capability">
          <Check size={16} className="good" aria-hidden />
          <p>
            <WithTerms text={text} />
          </p>
        </div>
      ))}
    </section>
    <section className="card">
      <h2>What to do next</h2>
      {steps.map((step) => (
        <Step key={step.id} {...step} />
      ))}
    </section>
  </div>
);
