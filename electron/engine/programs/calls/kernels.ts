/** The kernels and variables that a program announces as it starts, and questions about them. */
import { range } from '#common/base/collections';
import { WARP_SIZE } from '#common/model/geometry';
import type { Buffer } from '#common/programs/buffers';
import { blocksPerSm, DEVICE, mostThreadsOf } from '#common/programs/device';
import { readSignature } from '#common/programs/layout';
import { asInt, asWord, Garbled } from '../channel';
import { CallFailed, type Execution, type Handler } from '../execution';
import type { Kernel, LoadedKernel } from '../kernel';

const MAX_DYNAMIC_SHARED = 8;

/** Before the program starts, so that modules have their numbers. */
export async function loadModules(run: Execution): Promise<void> {
  for (const [module, { ptx, symbols }] of run.built.modules.entries()) {
    const variables = new Map<string, Buffer>();
    for (const { name, bytes, isConstant } of await run.addon.loadModule(ptx)) {
      const { name: own = name, elementBytes, dimensions = [] } = symbols[name] ?? {};
      const buffer = await run.allocate({
        kind: isConstant ? 'constant' : 'variable',
        name: own,
        bytes,
        place: {},
      });
      if (elementBytes && dimensions.length > 1)
        buffer.layout.rowBytes = elementBytes * (dimensions.at(-1) ?? 1);
      variables.set(name, buffer);
    }
    await run.addon.placeModule(
      module,
      [...variables.values()].map(({ address }) => address),
    );
    run.variables.push(variables);
  }
}

export async function kernelAt(
  run: Execution,
  address = 0,
): Promise<Kernel & { loaded: LoadedKernel }> {
  const kernel = run.kernels.get(address);
  if (!kernel) throw new CallFailed('cudaErrorInvalidDeviceFunction');
  if (kernel.loaded) return Object.assign(kernel, { loaded: kernel.loaded });
  const entry = await run.addon.kernelEntry(kernel.module, kernel.entry);
  const parameters = kernel.code.parameters.get(kernel.entry) ?? [];
  const allowedSharedBytes = DEVICE.sharedBytes - entry.outline.sharedBytes;
  return Object.assign(kernel, {
    loaded: { ...entry, ...readSignature(entry.signature), parameters, allowedSharedBytes },
  });
}

/** The host has a __managed__ variable of its own, which is copied before and after each launch. */
export function copyManagedVariables(run: Execution, kind: 'copyIn' | 'copyOut'): void {
  for (const [shadow, buffer] of run.managedVariables) {
    const [to, from] = kind === 'copyIn' ? [buffer.offset, shadow] : [shadow, buffer.offset];
    run.orders.push({ kind, to, from, bytes: buffer.bytes });
    buffer.version++;
  }
}

export const kernelCalls: Record<string, Handler> = {
  announceKernel(run, { args: [module = 0, stub = 0], payload }) {
    const [code, entry] = [run.built.modules[module], payload.toString()];
    if (!code || run.kernels.size > 2 ** 16) throw new Garbled();
    if (code.parameters.has(entry))
      run.kernels.set(stub, { module, code, entry, shapes: new Map() });
  },
  announceVariable(run, { args: [module = 0, shadow = 0], payload }) {
    const buffer = run.variables[module]?.get(payload.toString());
    if (!buffer) return;
    run.symbols.set(shadow, buffer);
    if (!run.built.modules[module]?.managed.includes(payload.toString())) return;
    run.managedVariables.set(shadow, buffer);
    run.orders.push({ kind: 'copyOut', to: shadow, from: buffer.offset, bytes: buffer.bytes });
  },

  /** The first half of a launch. */
  async parametersOf(run, { args: [stub, result, capacity = 0] }) {
    const sizes = Uint16Array.of(...(await kernelAt(run, stub)).loaded.parameterBytes, 0);
    if (sizes.byteLength > capacity) throw new CallFailed('cudaErrorInvalidValue');
    run.answer(result, new Uint8Array(sizes.buffer));
    copyManagedVariables(run, 'copyIn');
  },

  async cudaFuncGetAttributes(run, { args: [result, stub] }) {
    const { outline, allowedSharedBytes } = (await kernelAt(run, stub)).loaded;
    run.answer(
      result,
      Uint8Array.of(
        ...asWord(outline.sharedBytes, outline.localBytes),
        ...asInt(mostThreadsOf(outline), allowedSharedBytes),
      ),
    );
  },
  async cudaFuncSetAttribute(run, { args: [stub, attribute, value = 0] }) {
    const { loaded } = await kernelAt(run, stub);
    if (attribute !== MAX_DYNAMIC_SHARED) return;
    if (value < 0 || value + loaded.outline.sharedBytes > DEVICE.sharedBytesOnRequest)
      throw new CallFailed('cudaErrorInvalidValue');
    loaded.allowedSharedBytes = value;
  },

  async cudaOccupancyMaxActiveBlocksPerMultiprocessor(
    run,
    { args: [result, stub, threads = 0, sharedBytes = 0] },
  ) {
    const { outline } = (await kernelAt(run, stub)).loaded;
    if (threads <= 0 || sharedBytes < 0) throw new CallFailed('cudaErrorInvalidValue');
    run.answer(result, asInt(blocksPerSm(threads, outline.sharedBytes + sharedBytes)));
  },
  async cudaOccupancyMaxPotentialBlockSize(
    run,
    { args: [gridResult, blockResult, stub, sharedBytes = 0, limit] },
  ) {
    const { outline } = (await kernelAt(run, stub)).loaded;
    const most = Math.min(mostThreadsOf(outline), limit && limit > 0 ? limit : Infinity);
    const blocksOf = (threads: number): number =>
      blocksPerSm(threads, outline.sharedBytes + Math.max(0, sharedBytes));
    // Of those that fill an SM equally, the largest.
    const [best = most] = range(Math.floor(most / WARP_SIZE))
      .map((warps) => (warps + 1) * WARP_SIZE)
      .sort((a, b) => b * blocksOf(b) - a * blocksOf(a) || b - a);
    run.answer(gridResult, asInt(blocksOf(best) * DEVICE.sms));
    run.answer(blockResult, asInt(best));
  },
};
