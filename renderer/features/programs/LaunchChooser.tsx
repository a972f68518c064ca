import type { ProgramLaunch } from '#common/model/program-run';
import { launchText } from '#common/views/programs/words';
import { Select } from '../../ui/Choice';

interface Props {
  launches: ProgramLaunch[];
  value: number;
  onChange: (launch: number) => void;
  /** What stands before each launch's number. */
  prefix?: string;
}

export const LaunchChooser = ({ launches, value, onChange, prefix = 'Launch' }: Props) => (
  <Select
    label="Which launch"
    value={String(value)}
    options={launches.map((launch) => [
      String(launch.number),
      `${prefix} ${launch.number}: ${launchText(launch)}`,
    ])}
    onChange={(number) => onChange(Number(number))}
  />
);
