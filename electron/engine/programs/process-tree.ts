/** A process and all that it has started. It leads a session of its own. */
import { readdir, readFile } from 'node:fs/promises';
import { sum } from '#common/base/collections';
import { usageOf } from '../compiling/usage';

/** Any of them may end meanwhile. */
const textOf = (pid: number, name: string): Promise<string> =>
  readFile(`/proc/${pid}/${name}`, 'latin1').catch(() => '');

/** Only Linux tells. With `mark`, also those that have left the session but have it in their environment. */
export async function membersOf(leader: number, mark?: string): Promise<number[]> {
  if (process.platform !== 'linux') return [];
  const pids = (await readdir('/proc')).map(Number).filter(Boolean);
  const all = await Promise.all(
    pids.map(async (pid) => {
      const stat = await textOf(pid, 'stat');
      const [state, parent, , session] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
      const isMarked = mark !== undefined && (await textOf(pid, 'environ')).includes(mark);
      return {
        pid,
        state,
        parent: Number(parent),
        belongs: Number(session) === leader || isMarked,
      };
    }),
  );
  const members = new Set(all.filter(({ belongs, state }) => belongs && state !== 'Z'));
  for (const { pid } of members) for (const each of all) if (each.parent === pid) members.add(each);
  return [...members].map(({ pid }) => pid);
}

/** Their own memory, without the files that they map. */
export async function weigh(leader: number): Promise<{ processes: number; bytes: number }> {
  if (process.platform !== 'linux')
    return { processes: 1, bytes: (await usageOf(leader, 0)).bytes };
  const statuses = await Promise.all((await membersOf(leader)).map((pid) => textOf(pid, 'status')));
  const kilobytes = statuses.map((text) =>
    Number(/^(?:RssAnon|VmRSS):\s*(\d+)(?![^]*RssAnon)/m.exec(text)?.[1] ?? 0),
  );
  return { processes: statuses.length, bytes: 1024 * sum(kilobytes) };
}

/** Answers whether there was such a process. A negative number stands for a group. */
export function sendSignal(pid: number, signal: NodeJS.Signals): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}
