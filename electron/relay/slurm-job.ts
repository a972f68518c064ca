/** Another relay, in a Slurm job, over the standard streams of `srun`. */
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { NODE_FLAG } from '#common/files/server-engine';
import { RELAY_READY, type ChannelEvent } from '#common/protocol/relay';
import type { Context, Port } from '#common/protocol/rpc';
import { Log, nextAnnouncement } from '../host/remote/announcements';
import { streamPort } from '../host/remote/stream-port';

/** Every question loads the cluster's one controller, so they grow rarer. */
const FIRST_POLL_MS = 1000;
const RAREST_POLL_MS = 30_000;
/** How long a job may take to end by itself, which Slurm's accounts count as a success. */
const GRACE_MS = 3000;

async function reportQueue(
  jobId: string,
  env: NodeJS.ProcessEnv,
  { signal, emit }: Context<ChannelEvent>,
): Promise<never> {
  const args = ['--noheader', '--states=PENDING', '--format=%r', `--jobs=${jobId}`];
  for (let pause = FIRST_POLL_MS; ; pause = Math.min(1.5 * pause, RAREST_POLL_MS)) {
    const answer = await promisify(execFile)('squeue', args, { env, signal }).catch(() => null);
    signal.throwIfAborted();
    const reason = answer?.stdout.trim().slice(0, 1000) ?? '';
    emit({ type: 'queued', reason: reason === 'None' ? '' : reason });
    await sleep(pause, undefined, { signal });
  }
}

/** Answers with the last that `srun` said, once it has ended. */
export async function runSlurmJob(
  flags: string[],
  env: NodeJS.ProcessEnv,
  onStart: (port: Port) => void,
  { signal, emit }: Context<ChannelEvent>,
): Promise<string> {
  const relay = [process.execPath, NODE_FLAG, __filename];
  // Of two flags the later one counts, so the user may rename the job but not multiply it.
  const args = ['--job-name=warpscope', ...flags, '--ntasks=1', ...relay];
  const srun = spawn('srun', args, { env });
  const ended = once(srun, 'close');
  const [log, queueing] = [new Log(), new AbortController()];
  let jobId: string | undefined;
  srun.stderr.setEncoding('utf8').on('data', (text: string) => {
    log.add(text);
    if (jobId) return;
    [, jobId] = /job (\d+) queued/.exec(log.text) ?? [];
    if (jobId) reportQueue(jobId, env, { signal: queueing.signal, emit }).catch(() => undefined);
  });

  srun.stdin.on('error', () => undefined);
  signal.addEventListener('abort', () => {
    srun.stdin.end();
    setTimeout(() => srun.kill('SIGTERM'), queueing.signal.aborted ? GRACE_MS : 0).unref();
  });
  void nextAnnouncement(srun.stdout, log).then((line) => {
    queueing.abort();
    if (line === RELAY_READY) onStart(streamPort(srun.stdout, srun.stdin));
    else srun.stdout.resume();
  });
  return ended.then(
    () => log.text,
    () => 'There is no srun on this server.',
  );
}
