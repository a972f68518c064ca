import { Play } from 'lucide-react';
import { unique } from '#common/base/collections';
import { duration } from '#common/base/format';
import { mainsOf } from '#common/files/listed-program';
import { DEFAULT_CHECK_OPTIONS } from '#common/model/program';
import { LONGEST_SOURCE } from '#common/model/source/own-kernel';
import { perform, shortcutOf } from '../../app/commands';
import { complain } from '../../stores/app';
import {
  changeListedProgram,
  changeProgramWorkspace,
  useListing,
  useProgramWorkspace,
  useSources,
} from '../../stores/programs';
import { Button } from '../../ui/Button';
import { asOptions, Select } from '../../ui/Choice';
import { useMemo } from 'react';

const BUDGETS = [10, DEFAULT_CHECK_OPTIONS.budgetSeconds, 120, 600];

function useTyped(field: 'args' | 'defines' | 'input') {
  return {
    value: useListing()[field] ?? '',
    autoComplete: 'off',
    onChange({ target: { value } }: { target: { value: string } }) {
      if (value.length <= LONGEST_SOURCE) changeListedProgram({ [field]: value });
      else
        complain(
          'That is too long for this field. Put it in a file, and let the program read that.',
        );
    },
  };
}

export function ProgramControls() {
  const { origin, main, budgetSeconds = DEFAULT_CHECK_OPTIONS.budgetSeconds } = useListing();
  const sources = useSources();
  const { runsOnSave = false } = useProgramWorkspace();
  const mains = useMemo(
    () => (sources && sources.units.length > 1 ? mainsOf(sources) : []),
    [sources],
  );
  const chooseMain = (chosen: string) => {
    changeListedProgram({ main: chosen });
    changeProgramWorkspace({ file: chosen, pointed: undefined });
  };
  return (
    <section className="program-controls" aria-label="Controls">
      <div className="program-run">
        <Button look="primary" icon={Play} title={shortcutOf('run')} onClick={() => perform('run')}>
          Run
        </Button>
        <Select
          label="Time limit"
          value={String(budgetSeconds)}
          options={unique([...BUDGETS, budgetSeconds]).map((seconds) => [
            String(seconds),
            `For up to ${duration(1000 * seconds, 'round')}`,
          ])}
          onChange={(seconds) => changeListedProgram({ budgetSeconds: Number(seconds) })}
        />
        {origin && (
          <label title="For as long as this page is on show">
            <input
              type="checkbox"
              checked={runsOnSave}
              onChange={() => changeProgramWorkspace({ runsOnSave: !runsOnSave })}
            />
            Run on each save
          </label>
        )}
      </div>
      <div className="form">
        {mains.length > 1 && (
          <label title="Several of its files have a main">
            <span>Program</span>
            <Select
              label="Program"
              value={mains.find((each) => each === main) ?? mains[0] ?? ''}
              options={asOptions(mains)}
              onChange={chooseMain}
            />
          </label>
        )}
        <label>
          <span>Arguments</span>
          <input placeholder="As after its name in a terminal" {...useTyped('args')} />
        </label>
        <label>
          <span>Defines</span>
          <input placeholder="Such as TILE=16" {...useTyped('defines')} />
        </label>
        <label>
          <span>Input</span>
          <textarea rows={1} placeholder="What scanf and cin read" {...useTyped('input')} />
        </label>
      </div>
    </section>
  );
}
