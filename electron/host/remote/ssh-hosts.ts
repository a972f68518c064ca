/** The names that the user's ssh configuration gives to servers. It is only ever read. */
import { readdir, readFile } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { glob, parse, type Line } from 'ssh-config';
import { unique } from '#common/base/collections';
import { isDestination } from '#common/model/server';
import { sshCommand } from './ssh';

/** As in ssh itself. A file may include itself. */
const DEEPEST_INCLUDE = 16;

async function filesMatching(pattern: string, home: string): Promise<string[]> {
  const whole = path.resolve(
    home,
    '.ssh',
    pattern.replace(/^~(?=\/)/, () => home),
  );
  const names = await readdir(path.dirname(whole));
  const matching = names.filter((name) => glob(path.basename(whole), name)).sort();
  return matching.map((name) => path.join(path.dirname(whole), name));
}

async function hostsIn(file: string, home: string, read: Set<string>, depth = 0) {
  if (read.has(file) || depth > DEEPEST_INCLUDE) return [];
  read.add(file);
  const flat = (lines: Line[]): Line[] =>
    lines.flatMap((line) => [line, ...('config' in line ? flat([...line.config]) : [])]);
  const hosts: string[] = [];
  // A file that cannot be read only offers no names. If it matters, ssh will say so.
  const lines = await readFile(file, 'utf8')
    .then((text) => flat([...parse(text)]))
    .catch(() => []);
  for (const line of lines) {
    if (!('param' in line)) continue;
    const words =
      typeof line.value === 'string' ? line.value.split(/\s+/) : line.value.map(({ val }) => val);
    if (/^host$/i.test(line.param)) hosts.push(...words.filter(isDestination));
    for (const pattern of /^include$/i.test(line.param) ? words : [])
      for (const included of await filesMatching(pattern, home).catch(() => []))
        hosts.push(...(await hostsIn(included, home, read, depth + 1)));
  }
  return hosts;
}

/** Patterns such as `*.edu` name no server, and are left out. */
export async function configuredHosts(env = process.env, home = os.homedir()): Promise<string[]> {
  const command = sshCommand(env);
  const chosen = command.includes('-F') ? command[command.indexOf('-F') + 1] : undefined;
  return unique(await hostsIn(chosen ?? path.join(home, '.ssh', 'config'), home, new Set()));
}
