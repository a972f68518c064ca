/**
 * A compiler process. NVRTC works on the addon's thread and clang in a process of its own, while
 * this thread watches what they take.
 */
import { openSync, readSync } from 'node:fs';
import type { ClangOrder, ClangOutput } from '#common/compiling/clang-input';
import type { CompileOrder } from '#common/compiling/compiler-input';
import { loadAddon, type Addon, type CompilerOutput } from '../addon/addon';
import { addonSettings } from '../machine/environment';
import { findingFor } from '../addon/faults';
import { loadFirst } from '../machine/libraries';
import { copiesOf, includeFoldersFor } from '../machine/toolkits';
import { ClangJob } from './clang-job';
import { kernelHeaders, programHeaders } from './cuda-headers';
import {
  CompilerStopped,
  type CompileLimits,
  type CompileReply,
  type CompileTask,
} from './processes';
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
const reply = (message: CompileReply): unknown =>
  process.send?.(message, undefined, undefined, () => undefined);

function watch(limits: CompileLimits): NodeJS.Timeout {
  const start = process.cpuUsage();
  return setInterval(() => {
    const { user, system } = process.cpuUsage(start);
    if ((user + system) / 1000 > limits.ms) reply({ exceeded: 'ms' });
    else if (usedBytes() > limits.bytes) reply({ exceeded: 'bytes' });
  }, WATCH_EVERY_MS);
}

/** The engine has chosen among the versions that are installed. */
async function loadNvrtc(version = ''): Promise<{ addon: Addon; toolkit: ToolkitHeaders }> {
  const addon = loadAddon(addonSettings());
  const wanted = version.split('.').filter(Boolean).map(Number);
  const copies = copiesOf('nvrtc').filter(({ major, minor }) =>
    wanted.every((part, at) => ([major, minor][at] ?? part) === part),
  );
  const copy = await loadFirst(addon, 'nvrtc', copies);
  return { addon, toolkit: new ToolkitHeaders(copy ? includeFoldersFor(copy) : []) };
}

let nvrtc: ReturnType<typeof loadNvrtc> | undefined;

async function withNvrtc(order: CompileOrder, limits: CompileLimits): Promise<CompilerOutput> {
  const watcher = watch(limits);
  try {
    const { addon, toolkit } = await (nvrtc ??= loadNvrtc(order.nvrtc));
    const headers = toolkit.withThoseNamed(order.source, order.headers);
    return await addon.compile({ ...order, headers });
  } finally {
    clearInterval(watcher);
  }
}

let clangJob: ClangJob | undefined;

async function withClang(order: ClangOrder, limits: CompileLimits): Promise<ClangOutput> {
  const job: ClangJob = new ClangJob(
    order,
    limits,
    (exceeded) => job === clangJob && reply({ exceeded }),
  );
  clangJob = job;
  try {
    return await job.compile(order.system ? programHeaders() : kernelHeaders());
  } finally {
    job.end();
    clangJob = undefined;
  }
}

async function compile({ order, limits }: CompileTask): Promise<CompileReply> {
  try {
    return {
      output: await ('clang' in order ? withClang(order, limits) : withNvrtc(order, limits)),
    };
  } catch (error) {
    return error instanceof CompilerStopped
      ? { stopped: error.what }
      : { failure: findingFor(error).message };
  }
}

process.on('message', (task: CompileTask) => void compile(task).then(reply));
process.on('disconnect', () => {
  try {
    clangJob?.end();
  } finally {
    // An orderly exit would wait for NVRTC.
    process.kill(process.pid, 'SIGKILL');
  }
});
// Ctrl-C reaches the whole process group, and it is for the host to say what happens then.
process.on('SIGINT', () => undefined);
