/** `--host` and its companions, for every command that can work on a server. */
import type { Command } from 'commander';
import { InputError } from '#common/base/errors';
import { checkServer, type Server, type ServerState } from '#common/model/server';
import { progressBar, tell } from '../printing/terminal';
import { namingFlagAtFault } from './request-flags';

export interface ServerFlags {
  host?: string;
  srun?: string;
  jobs?: string;
  setup?: string;
}

export const addServerOptions = (command: Command): Command =>
  command
    .option('--host <ssh destination>', 'Use the GPU of a server that you can reach with ssh')
    .option('--srun <its flags>', "Work in a Slurm job there, as in '--gres=gpu:1 -p teaching'")
    .option('--jobs <n>', 'Spread the work over as many Slurm jobs')
    .option('--setup <command>', "Run this there first, such as 'module load cuda'");

export function serverFrom({ host, srun, jobs, setup }: ServerFlags): Server | undefined {
  if (host === undefined) {
    const [stray] = Object.entries({ srun, jobs, setup }).find(([, v]) => v !== undefined) ?? [];
    if (stray) throw new InputError(`--${stray} needs a --host.`);
    return undefined;
  }
  const server = { host, srun, setup, jobs: jobs === undefined ? 1 : Number(jobs) };
  namingFlagAtFault(() => checkServer(server));
  if (server.jobs > 1 && srun === undefined)
    tell(
      "Without --srun there is one engine, since two on one GPU would spoil each other's times.",
    );
  return server;
}

/** Says once what is being waited for, so that a log shows it too. Stepping through a login is not news. */
export function serverReporter(): (state: ServerState) => void {
  const said = new Set<string>();
  return ({ phase, message = '', share, advice, setback }) => {
    const isNews = phase === 'installing' || phase === 'queued';
    progressBar.clear();
    progressBar.isHidden = phase === 'connecting';
    for (const news of [setback && `${setback} Trying again…`, isNews && `${message}…`, advice]) {
      if (!news || said.has(news)) continue;
      tell(news);
      said.add(news);
    }
    if (share !== undefined) progressBar.show(share, message);
  };
}
