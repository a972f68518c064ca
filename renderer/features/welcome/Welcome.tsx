import { Compass, FileCode, Footprints, type LucideIcon } from 'lucide-react';
import { plural } from '#common/base/format';
import { itemsIn } from '#common/model/problems/problem';
import { perform } from '../../app/commands';
import { endWelcome } from '../../app/welcoming';
import { attempt } from '../../stores/app';
import { useProblem, useRequest } from '../../stores/controls';
import { WithTerms } from '../../ui/Term';
import './welcome.css';

async function startLearning(): Promise<void> {
  await (await import('../../app/lessons/opening')).showFirstLesson();
  endWelcome();
}

const WAYS_ON: [label: string, icon: LucideIcon, about: string, go: () => void][] = [
  ['Start learning', Footprints, 'A short course. No GPU needed', () => attempt(startLearning)],
  ['Open my program', FileCode, 'Find the line that is wrong or slow', () => perform('open')],
  ['Explore', Compass, 'Change the sizes, and watch', endWelcome],
];

/** Stands over the first picture, and says what that is. */
export function Welcome() {
  const threads = plural(itemsIn(useProblem().domain(useRequest().params)), 'thread');
  const sentence = `Below is a CUDA kernel's work: ${threads} each wrote one cell, and each thread has its own colour.`;
  return (
    <section className="welcome" aria-label="Welcome">
      <p>
        <WithTerms text={sentence} everyday />
      </p>
      <div>
        {WAYS_ON.map(([label, Icon, about, go]) => (
          <div key={label} className="way-on">
            <Icon size={20} aria-hidden />
            <button aria-description={about} onClick={go}>
              {label}
            </button>
            <span>{about}</span>
          </div>
        ))}
      </div>
    </section>
  );
}
