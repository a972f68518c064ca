/** What the engine learns from its environment and the operating system. */
import { readdirSync, readFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { messageOf } from '#common/base/errors';
import type { Facilities } from '#common/model/machine';
import { integer, readName } from '#common/base/params/param';
import type { Addon, AddonSettings } from '../addon/addon';
import { installedClang } from '../compiling/find-clang';
import { describeCudaWithLibraries } from './libraries';

function textOf(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}

function setting<Value>(name: string, read: (text: string) => Value, otherwise: Value): Value {
  const text = process.env[name];
  try {
    return text ? read(text) : otherwise;
  } catch (error) {
    throw new Error(`${name}: ${messageOf(error)}`, { cause: error });
  }
}

/** A container's quota may be far less than the cores that it can see. */
function usableCores(): number {
  const [quota, period] = textOf('/sys/fs/cgroup/cpu.max').split(' ').map(Number);
  return Math.min(
    os.availableParallelism(),
    quota && period ? Math.ceil(quota / period) : Infinity,
  );
}

/** How much host memory the outputs that are kept for zooming may take. */
export function mostPictureBytes(): number {
  const megabytes = integer({ label: 'Pictures', help: '', scope: 'data' }, 2048, 0, 2 ** 20);
  return 2 ** 20 * setting('WARPSCOPE_PICTURE_MB', (text) => megabytes.read(text), 2048);
}

export function addonSettings(): AddonSettings {
  const threads = integer({ label: 'Threads', help: '', scope: 'data' }, 1, 1, 1024);
  return {
    threads: setting('WARPSCOPE_THREADS', (text) => threads.read(text), usableCores()),
    simdLimit: setting(
      'WARPSCOPE_SIMD',
      (text) => readName(text, ['avx512', 'avx2', 'neon', 'portable'], 'an instruction set'),
      'avx512',
    ),
    profiling: process.env.WARPSCOPE_PROFILING === '1',
  };
}

/** Counts the file cache as free, since the system gives that up on demand. */
function freeSystemBytes(): number {
  if (process.platform === 'darwin') return os.totalmem() * 0.75;
  const field = (file: string, name: string) =>
    Number(new RegExp(`^${name}\\s+(\\d+)`, 'm').exec(textOf(file))?.[1]);
  const available = field('/proc/meminfo', 'MemAvailable:') * 1024 || os.freemem();
  const inContainer =
    parseInt(textOf('/sys/fs/cgroup/memory.max')) - field('/sys/fs/cgroup/memory.stat', 'anon');
  return Math.min(available, inContainer || Infinity);
}

export function freeHostBytes(): number {
  const megabytes = integer({ label: 'Memory', help: '', scope: 'data' }, 1, 1, 2 ** 30);
  const most = setting('WARPSCOPE_MEMORY_MB', (text) => megabytes.read(text), Infinity);
  return Math.min(freeSystemBytes(), 2 ** 20 * most);
}

/** Only Linux tells without a driver, and not under WSL, which hides the card from the bus. */
function hasNvidiaCard(): boolean | undefined {
  const bus = '/sys/bus/pci/devices';
  if (process.platform !== 'linux' || /microsoft/i.test(os.release())) return undefined;
  try {
    return readdirSync(bus).some(
      (device) => textOf(path.join(bus, device, 'vendor')).trim() === '0x10de',
    );
  } catch {
    return undefined;
  }
}

export async function describeFacilities(
  addon: Addon,
  { threads }: AddonSettings,
): Promise<Facilities> {
  const [{ devices, ...cuda }, clang] = await Promise.all([
    describeCudaWithLibraries(addon),
    installedClang(),
  ]);
  const model = os.cpus()[0]?.model.trim();
  return {
    system: { platform: process.platform, arch: process.arch, memoryBytes: os.totalmem() },
    cpu: {
      name: model && model !== 'unknown' ? model : `${process.arch} processor`,
      threads,
      simd: addon.simdLevel(),
    },
    cuda,
    gpus: devices,
    hasNvidiaCard: hasNvidiaCard(),
    gpusFiltered: process.env.CUDA_VISIBLE_DEVICES !== undefined,
    variants: addon.variants(),
    ...(clang && { clang: { version: clang.version } }),
  };
}
