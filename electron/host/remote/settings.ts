/** What the environment may change about links to servers. */
import { InputError, messageOf } from '#common/base/errors';
import { integer } from '#common/base/params/param';
import { SILENCE_SECONDS } from '#common/protocol/relay';

function secondsIn(env: NodeJS.ProcessEnv, name: string, usual: number): number {
  const seconds = integer({ label: name, help: '', scope: 'data' }, usual, 1, 86_400);
  try {
    return env[name] ? seconds.read(env[name]) : usual;
  } catch (error) {
    throw new InputError(`${name}: ${messageOf(error)}`);
  }
}

export const silenceSeconds = (env: NodeJS.ProcessEnv): number =>
  secondsIn(env, 'WARPSCOPE_SILENCE_SECONDS', SILENCE_SECONDS);

/** How long a Slurm job is held without work. */
export const idleSeconds = (env: NodeJS.ProcessEnv): number =>
  secondsIn(env, 'WARPSCOPE_IDLE_SECONDS', 300);
