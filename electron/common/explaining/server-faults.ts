/** What `ssh`, a server's shell and Slurm say when something goes wrong, in plain words. */
import { oneLine } from '../base/text';
import type { Facilities } from '../model/machine';
import type { Run } from '../model/run';
import { explain } from '../model/unavailability';
import { MISSING_LIBRARIES, whyNoGpu, whyNoLibrary } from '../planning/availability';

const LONGEST_QUOTE = 400;

/** The end of a log, where the cause usually is. */
export function lastWords(log: string): string {
  const lines = log.split('\n').filter((line) => line.trim() !== '');
  return oneLine(lines.slice(-3).join(' ').replace(/\s+/g, ' ')).trim().slice(-LONGEST_QUOTE);
}

const quoting = (speaker: string, log: string): string =>
  lastWords(log) && ` ${speaker} said: ${lastWords(log)}`;

const START_FAULTS: [sign: RegExp, message: string][] = [
  [
    /REMOTE HOST IDENTIFICATION HAS CHANGED/,
    'The server\'s key is not the one that it had last time, so nothing was sent. It may have been set up anew, or another machine may be posing as it. Ask its administrator. If the change is expected, "ssh-keygen -R" with the server\'s name forgets the old key.',
  ],
  [
    /Host key verification failed/,
    "The server's key is not known yet, and was not accepted. Connect again, compare its fingerprint with the one that its administrator publishes, and accept it.",
  ],
  [
    /Permission denied \(|Too many authentication failures/,
    'The server refused the login. Check the user name, and the password, code or key.',
  ],
  [
    /Could not resolve hostname/,
    'No server has that name. Check its spelling, and whether you need a VPN.',
  ],
  [
    /connect to host .*: |timed out during banner exchange/,
    'The server does not answer. Check the network, and whether you need a VPN.',
  ],
  [
    /No space left on device|quota exceeded|tar: .*Wrote only/i,
    'Your home folder on the server is full, so the engine could not be set up. Free about 200 MB there, and connect again. Nothing was left behind.',
  ],
];

/** Why `ssh` ended before the relay was ready. */
export const whyNotStarted = (log: string): string =>
  START_FAULTS.find(([sign]) => sign.test(log))?.[1] ??
  `The server closed the connection before Warpscope could start there.${quoting('It', log)}`;

export const LEAST_GLIBC = '2.28';

/** `system` is as in "Linux x86_64 glibc 2.36". */
export function whyUnsuited(system: string): string | undefined {
  const [, version] = /^Linux x86_64 glibc (\d+\.\d+)/.exec(system) ?? [];
  if (version && version.localeCompare(LEAST_GLIBC, 'en', { numeric: true }) >= 0) return undefined;
  return `The engine needs Linux on x86-64 with version ${LEAST_GLIBC} or later of the GNU C library, and the server is "${lastWords(system)}".`;
}

export const CONNECTION_CUT = 'The connection to the server was cut.';
export const SERVER_SILENT = 'The server has stopped answering.';
export const SLEPT = 'This computer was asleep, so the server has ended its engine.';

export function whyJobEnded(log: string, hasStarted: boolean): string {
  if (!hasStarted) return `Slurm did not start the job.${quoting('It', log)}`;
  if (/DUE TO TIME LIMIT/.test(log)) return 'The Slurm job reached its time limit.';
  if (/DUE TO (PREEMPTION|JOB REQUEUE)|PREEMPTED/.test(log))
    return 'Slurm took the job away for more urgent work.';
  return 'The Slurm job was ended from outside.';
}

const QUEUE_REASONS: [sign: RegExp, meaning: string][] = [
  [/^Resources/, 'it is next, once enough is free'],
  [/^Priority/, 'other jobs are ahead of it'],
  [/^JobHeld/, 'it is on hold'],
  [/^BeginTime/, 'its start time has not come'],
  [/^Partition(Down|Inactive)|^ReqNodeNotAvail|^Nodes required/, 'its machines are out of service'],
  [/^Partition/, 'it asks for more than the partition allows'],
  [/^(QOS|Assoc)/, 'your account is at one of its limits'],
];

export function describeQueue(reason: string): string {
  const meaning = QUEUE_REASONS.find(([sign]) => sign.test(reason))?.[1];
  const why = [lastWords(reason), meaning].filter(Boolean).join(': ');
  return `Waiting in Slurm's queue${why && ` (${why})`}`;
}

const LOAD_CUDA =
  'Many servers have it only after a command such as "module load cuda". Give that command with --setup, or as "Run first" when you connect in the window.';

/** Nobody installs a toolkit on a shared server: they load it. */
export function withRemediesForServer(run: Run): Run {
  const loadable = [MISSING_LIBRARIES.nvrtc, MISSING_LIBRARIES.cublas, MISSING_LIBRARIES.cupti];
  const findings = run.findings.map((finding) => {
    const unavailability = loadable.find(
      (each) => each && finding.message.startsWith(explain(each)),
    );
    return unavailability
      ? { ...finding, message: explain({ ...unavailability, remedy: LOAD_CUDA }) }
      : finding;
  });
  return { ...run, findings };
}

/** What a user should know of a server on reaching it. */
export function adviceOnServer(facilities: Facilities, usesSlurm: boolean): string | undefined {
  const noGpu = whyNoGpu(facilities);
  if (noGpu) {
    const remedy = usesSlurm
      ? 'Ask Slurm for one, with a flag such as --gres=gpu:1.'
      : 'On a cluster, ask Slurm for one, with srun flags such as --gres=gpu:1.';
    const isAbsent = facilities.gpus.length === 0 && noGpu.code !== 'driver-too-old';
    return isAbsent ? `The server offers no GPU. ${remedy}` : `On the server: ${noGpu.reason}`;
  }
  const noNvrtc = whyNoLibrary(facilities.cuda, 'nvrtc');
  return noNvrtc && `On the server, ${explain({ ...noNvrtc, remedy: LOAD_CUDA })}`;
}
