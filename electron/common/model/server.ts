/** A machine that is reached by `ssh`, and how the link to it stands. No snapshot holds either. */
import { split } from 'shlex';
import { z } from 'zod';
import { InputError, quoted, within } from '../base/errors';

export const MOST_JOBS = 64;

export const serverSchema = z.object({
  /** What one types after `ssh`. */
  host: z.string().max(1000),
  /** What one types after `srun`. Without it, the engine runs where `ssh` arrives. */
  srun: z.string().max(4000).optional(),
  /** How many Slurm jobs may be held at once. */
  jobs: z.number().optional(),
  /** Shell code of the user's own that prepares the environment, such as `module load cuda`. */
  setup: z.string().max(4000).optional(),
});
export type Server = z.infer<typeof serverSchema>;

/** `ssh` hands parts of a destination to the shell of a ProxyCommand, so no part may be code or an option. */
const DESTINATION = /^(ssh:\/\/)?(\w[\w.+-]*@)*(\w[\w.:+-]*|\[[\da-f:.]+\](:\d+)?|::[\da-f:.]+)$/i;

export const isDestination = (text: string): boolean => DESTINATION.test(text);

/** These would take the engine's standard streams away, change them, or start it twice. */
const STREAM_FLAGS = /^(--(pty|input|output|error|label|unbuffered|multi-prog)(=|$)|-[ioelu])/;

/** Split as a shell would split them, but nothing is expanded, and no shell ever sees them. */
export function srunFlagsIn(text: string): string[] {
  let words: string[];
  try {
    words = split(text);
  } catch {
    throw new InputError(`${quoted(text)} has a quote that is not closed.`);
  }
  for (const [index, word] of words.entries()) {
    if (STREAM_FLAGS.test(word))
      throw new InputError(`Leave out ${quoted(word)}: Warpscope uses the job's input and output.`);
    const isValue = /^-[^=]+$/.test(words[index - 1] ?? '');
    if (!/^--?\w/.test(word) && !isValue)
      throw new InputError(
        `${quoted(word)} is no flag of srun. Give only its flags, as in "--gres=gpu:1 -p teaching".`,
      );
  }
  return words;
}

/** An error's path names the field at fault. */
export function checkServer({ host, srun, jobs = 1 }: Server): void {
  if (!isDestination(host))
    throw new InputError(
      `${quoted(host)} is no name of a server. Give what you type after ssh, such as lab or me@gpu.example.edu. Options belong in ~/.ssh/config.`,
      ['host'],
    );
  within('srun', () => srunFlagsIn(srun ?? ''));
  if (!Number.isInteger(jobs) || jobs < 1 || jobs > MOST_JOBS)
    throw new InputError(`It must be a whole number from 1 to ${MOST_JOBS}.`, ['jobs']);
}

/** Something that `ssh` asks while it logs in. */
export interface LoginQuestion {
  id: number;
  text: string;
  /** A `notice`, such as to touch a security key, goes away by itself. */
  kind: 'secret' | 'yes-no' | 'notice';
  /** The last answer to the same question was refused. */
  isRepeated: boolean;
}

export interface ServerState {
  /** `idle`: logged in, but holding no Slurm job. After `lost`, the next run logs in again. */
  phase: 'off' | 'connecting' | 'installing' | 'queued' | 'ready' | 'idle' | 'lost';
  /** Whether requests go to the server. Until it first answers, they stay on this computer. */
  isInUse: boolean;
  /** What is being waited for, or what went wrong. */
  message?: string;
  /** How much of the engine has been sent, from 0 to 1. */
  share?: number;
  /** Why the last engine was lost, while another is being started in its place. */
  setback?: string;
  /** What the server lacks, and what to do about it. */
  advice?: string;
  question?: LoginQuestion;
}

export const NO_SERVER: ServerState = { phase: 'off', isInUse: false };

/** The code of the finding on a run that a server did not get to finish. */
export const SERVER_LOST = 'server-lost';

export const isWaiting = ({ phase }: Pick<ServerState, 'phase'>): boolean =>
  phase === 'connecting' || phase === 'installing' || phase === 'queued';
