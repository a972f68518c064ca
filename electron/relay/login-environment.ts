/** `ssh` runs a command outside a login shell, where `module` and often `srun` are unknown. */
import { execFile } from 'node:child_process';
import { lastWords } from '#common/explaining/server-faults';

const PATIENCE_MS = 60_000;
/** Start-up files may print anything before the two zero bytes. */
const SCRIPT = String.raw`eval "$1" >&2 || exit; printf '\0\0'; env -0`;

export function loginEnvironment(setup = ''): Promise<NodeJS.ProcessEnv> {
  return new Promise((resolve, reject) => {
    const options = { timeout: PATIENCE_MS, killSignal: 'SIGKILL' } as const;
    const shell = execFile('bash', ['-l', '-c', SCRIPT, 'bash', setup], options, (_, out, log) => {
      const [, listing] = out.split('\0\0');
      if (listing !== undefined) return resolve(variablesIn(listing));
      // Start-up files that end in another shell keep nobody from the engine.
      if (!setup) return resolve(process.env);
      const cause = shell.killed ? 'It took over a minute.' : lastWords(log);
      reject(new Error(`The set-up command failed on the server. ${cause}`.trim()));
    });
    shell.stdin?.end();
  });
}

const variablesIn = (listing: string): NodeJS.ProcessEnv =>
  Object.fromEntries(
    [...listing.matchAll(/([^=\0]+)=([^\0]*)\0/g)].map(([, name = '', value]) => [name, value]),
  );
