/** Finding processes on Linux, where the drills that kill them run. */
import { readdirSync, readFileSync } from 'node:fs';

export const whyNoProc =
  process.platform === 'linux' ? undefined : 'These look into /proc, which only Linux has.';

function textOf(pid, name) {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

/** The living processes that use a library. Each test has its own, so they are that test's. */
export const processesOf = (home, commandLine = /./) =>
  readdirSync('/proc')
    .map(Number)
    .filter(
      (pid) =>
        pid &&
        textOf(pid, 'environ').includes(`WARPSCOPE_HOME=${home}\0`) &&
        commandLine.test(textOf(pid, 'cmdline')),
    );

export const engineOf = (home) => processesOf(home, /engine\.cjs/)[0];

export const isAlive = (pid) => /^State:\s+[^ZX]/m.test(textOf(pid, 'status'));

export function descendantsOf(parent) {
  const children = readdirSync('/proc')
    .map(Number)
    .filter((pid) => pid && textOf(pid, 'status').includes(`PPid:\t${parent}\n`));
  return children.flatMap((pid) => [pid, ...descendantsOf(pid)]);
}

export const residentBytes = (pid) =>
  1024 * Number(/^VmRSS:\s+(\d+)/m.exec(textOf(pid, 'status'))[1]);
