/** Loads the copies of NVIDIA's libraries that suit this machine. */
import { isAbsolute } from 'node:path';
import type { Cuda, Gpu } from '#common/model/machine';
import { chooseCopies, type LibraryName } from '#common/planning/library-choice';
import type { Addon } from '../addon/addon';
import { copiesOf, type LibraryCopy } from './toolkits';

/** Answers with the copy that loaded. */
export async function loadFirst(
  addon: Addon,
  name: LibraryName,
  copies: LibraryCopy[],
): Promise<LibraryCopy | undefined> {
  for (const copy of copies) {
    if (!(await addon.loadLibrary(name, copy.file))) continue;
    if (copy.builtins) await addon.loadLibrary(`${name}-builtins`, copy.builtins);
    return copy;
  }
  return undefined;
}

/** The choice depends on the driver and the cards, so the addon is asked before it and after. */
export async function describeCudaWithLibraries(addon: Addon): Promise<Cuda & { devices: Gpu[] }> {
  const { devices, ...cuda } = await addon.describeCuda();
  const excuses = new Map<string, Cuda['libraries'][number]['passedOver']>();
  for (const name of cuda.libraries.map((library) => library.name as LibraryName)) {
    const copies = copiesOf(name);
    if (await loadFirst(addon, name, chooseCopies(name, copies, cuda, devices).toTry)) continue;
    // A bare name is only a guess, so it is nothing to tell the user of.
    const installed = copies.filter(({ file }) => isAbsolute(file));
    excuses.set(name, chooseCopies(name, installed, cuda, devices).passedOver);
  }
  const libraries = (await addon.describeCuda()).libraries.map((library) => {
    const passedOver = excuses.get(library.name);
    return { ...library, ...(passedOver && { passedOver }) };
  });
  return { ...cuda, libraries, devices };
}
