import { useId, useState, type ComponentProps, type FormEvent } from 'react';
import { InputError } from '#common/base/errors';
import { checkServer, MOST_JOBS, type Server } from '#common/model/server';
import { Button } from '../../ui/Button';
import { connectTo, useConnecting } from './connecting';

const Field = ({
  label,
  hint,
  ...input
}: ComponentProps<'input'> & Record<'label' | 'hint', string>) => (
  <>
    <label>
      <span>{label}</span>
      <input spellCheck={false} autoCapitalize="off" {...input} />
    </label>
    <p className="muted form-note">{hint}</p>
  </>
);

export function ServerForm({ hosts, initial }: { hosts: string[]; initial?: Server }) {
  const failure = useConnecting((state) => state.problem);
  const [usesSlurm, setUsesSlurm] = useState(initial?.srun !== undefined);
  const [typed, setTyped] = useState({
    host: initial?.host ?? '',
    srun: initial?.srun ?? '--gres=gpu:1',
    jobs: String(initial?.jobs ?? 1),
    setup: initial?.setup ?? '',
  });
  const [mistake, setMistake] = useState<InputError>();
  const hostList = useId();
  const bound = (key: keyof typeof typed) => ({
    value: typed[key],
    'aria-invalid': mistake?.path[0] === key,
    onChange({ target }: { target: { value: string } }) {
      setTyped({ ...typed, [key]: target.value });
      setMistake(undefined);
    },
  });

  function connect(event: FormEvent): void {
    event.preventDefault();
    const server = {
      host: typed.host.trim(),
      setup: typed.setup.trim() || undefined,
      ...(usesSlurm && { srun: typed.srun, jobs: Number(typed.jobs) }),
    };
    try {
      checkServer(server);
      void connectTo(server);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      setMistake(error);
    }
  }

  return (
    <form className="form server-form" onSubmit={connect} noValidate>
      <p className="wide">
        Runs use the server's GPU, through your own <code>ssh</code>. Your history stays here.
      </p>
      <Field
        label="Server"
        hint="What you type after ssh."
        placeholder="me@gpu.example.edu"
        list={hostList}
        autoFocus
        {...bound('host')}
      />
      <datalist id={hostList}>
        {hosts.map((host) => (
          <option key={host} value={host} />
        ))}
      </datalist>
      <Field
        label="Run first"
        hint="Only if the server needs a command to find CUDA."
        placeholder="module load cuda"
        {...bound('setup')}
      />
      <span>Slurm</span>
      <div>
        <label className="row">
          <input
            type="checkbox"
            checked={usesSlurm}
            onChange={({ target }) => setUsesSlurm(target.checked)}
          />
          The server is a cluster, so ask it for a job
        </label>
      </div>
      {usesSlurm && (
        <>
          <Field
            label="srun flags"
            hint="Such as --gres=gpu:1 -p teaching -t 30."
            {...bound('srun')}
          />
          <Field
            label="Jobs"
            hint="A sweep is spread over as many at once."
            type="number"
            min={1}
            max={MOST_JOBS}
            {...bound('jobs')}
          />
        </>
      )}
      <div className="row wide server-foot">
        <p className="bad" role="alert">
          {mistake?.message ?? failure}
        </p>
        <div className="spacer" />
        <Button look="primary" type="submit">
          Connect
        </Button>
      </div>
    </form>
  );
}
