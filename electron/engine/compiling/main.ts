/** A compiler process. NVRTC works on the addon's thread, and this one watches what that takes. */
import { openSync, readSync } from 'node:fs';
import { loadAddon } from '../addon';
import { addonSettings, includeFolders } from '../environment';
import { findingFor } from '../faults';
import type { CompileLimits, CompileReply, CompileTask } from './processes';
import { ToolkitHeaders } from './toolkit-headers';

const WATCH_EVERY_MS = 25;

/** Node opens a file for this on Linux, and none can be opened while the compiler works. */
function memoryGauge(): () => number {
  if (process.platform !== 'linux') return () => process.memoryUsage.rss();
  const status = openSync('/proc/self/status', 'r');
  const buffer = Buffer.alloc(4096);
  return () => {
    const text = buffer.toString('latin1', 0, readSync(status, buffer, 0, buffer.length, 0));
    return 1024 * Number(/^VmRSS:\s*(\d+)/m.exec(text)?.[1]);
  };
}

const usedBytes = memoryGauge();
const reply = (message: CompileReply): unknown => process.send?.(message);

function watch(limits: CompileLimits): NodeJS.Timeout {
  const start = process.cpuUsage();
  return setInterval(() => {
    const { user, system } = process.cpuUsage(start);
    if ((user + system) / 1000 > limits.ms) reply({ exceeded: 'ms' });
    else if (usedBytes() > limits.bytes) reply({ exceeded: 'bytes' });
  }, WATCH_EVERY_MS);
}

const toolkit = new ToolkitHeaders(includeFolders());
let addon: ReturnType<typeof loadAddon> | undefined;

async function compile({ order, limits }: CompileTask): Promise<CompileReply> {
  const watcher = watch(limits);
  try {
    addon ??= loadAddon(addonSettings());
    const headers = toolkit.withThoseNamed(order.source, order.headers);
    return { output: await addon.compile({ ...order, headers }) };
  } catch (error) {
    return { failure: findingFor(error).message };
  } finally {
    clearInterval(watcher);
  }
}

process.on('message', (task: CompileTask) => void compile(task).then(reply));
// An orderly exit would wait for the compiler.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
// Ctrl-C reaches the whole process group, and it is for the host to say what happens then.
process.on('SIGINT', () => undefined);
