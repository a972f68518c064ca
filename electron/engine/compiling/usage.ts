/** What another process has taken, as far as each system tells. */
import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import type { CompileLimits } from './processes';

const MS_PER_TICK = 10;

const outputOf = async (program: string, ...flags: string[]): Promise<string> =>
  (await promisify(execFile)(program, flags, { windowsHide: true })).stdout;

/** Where only a program can tell, it is asked less often. */
export const USAGE_EVERY_MS = process.platform === 'linux' ? 25 : 500;

/** Only Linux gives the processor's time. Elsewhere `elapsedMs` stands for it. */
export async function usageOf(pid: number, elapsedMs: number): Promise<CompileLimits> {
  if (process.platform === 'linux') {
    const textOf = (name: string): Promise<string> => readFile(`/proc/${pid}/${name}`, 'latin1');
    const [stat, status] = await Promise.all([textOf('stat'), textOf('status')]);
    const [user = 0, system = 0] = stat
      .slice(stat.lastIndexOf(')'))
      .split(' ')
      .slice(12, 14)
      .map(Number);
    return {
      ms: (user + system) * MS_PER_TICK,
      bytes: 1024 * Number(/^VmRSS:\s*(\d+)/m.exec(status)?.[1]),
    };
  }
  const kilobytes =
    process.platform === 'win32'
      ? (await outputOf('tasklist', '/fi', `PID eq ${pid}`, '/fo', 'csv', '/nh'))
          .split('","')
          .at(-1)
      : await outputOf('ps', '-o', 'rss=', '-p', String(pid));
  return { ms: elapsedMs, bytes: 1024 * Number(kilobytes?.replace(/\D/g, '')) };
}
