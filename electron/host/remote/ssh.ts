/** The user's own `ssh`, so that their keys, jump hosts and second factor work as they always do. */
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { split } from 'shlex';
import { Log } from './announcements';

/** A configuration that was made for typing at a prompt must not get between the two ends. */
const OPTIONS = [
  'RequestTTY=no',
  'RemoteCommand=none',
  'ClearAllForwardings=yes',
  'ForwardX11=no',
  'ConnectTimeout=30',
].flatMap((option) => ['-o', option]);

/** A shared connection that outlives this `ssh` keeps its error stream open. */
const LAST_WORDS_MS = 500;

export const sshCommand = (env: NodeJS.ProcessEnv): string[] =>
  // On Windows a backslash is part of a path, and escapes nothing.
  split(env.WARPSCOPE_SSH?.replace(/\\/g, process.platform === 'win32' ? '/' : '\\') || 'ssh');

export interface Ssh {
  process: ChildProcessWithoutNullStreams;
  log: Log;
  /** It fails only if there is no such program. */
  ended: Promise<void>;
}

/** Starts `sh` on the server. That one word is all that the user's login shell, of whatever kind, gets to read. */
export function startSsh(host: string, env: NodeJS.ProcessEnv): Ssh {
  const [program = 'ssh', ...own] = sshCommand(env);
  const child = spawn(program, [...own, ...OPTIONS, '--', host, 'sh'], {
    env,
    windowsHide: true,
    // Before version 8.4, ssh uses a helper for its questions only if it has no terminal.
    detached: env.SSH_ASKPASS_REQUIRE === 'force' && process.platform !== 'win32',
  });
  const log = new Log();
  child.stderr.setEncoding('utf8').on('data', (text: string) => log.add(text));
  child.stdin.on('error', () => undefined);
  const ended = once(child, 'exit').then(
    async () => {
      await Promise.race([finished(child.stderr), sleep(LAST_WORDS_MS, null, { ref: false })]);
      child.stderr.destroy();
    },
    () => {
      throw new Error(
        `"${program}" could not be started. Install OpenSSH's client, or set WARPSCOPE_SSH to the command that you use.`,
      );
    },
  );
  ended.catch(() => undefined);
  return { process: child, log, ended };
}
