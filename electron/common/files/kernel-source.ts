import { InputError } from '../base/errors';
import { plural } from '../base/format';
import { decode } from '../base/text';
import { LONGEST_SOURCE } from '../model/source/own-kernel';

/**
 * A comment in an old code page loses its accents, and the kernel is none the worse. A zero byte
 * counts as a stray one too, since the compiler would take it for the end of the source.
 */
export function readSource(name: string, bytes: Uint8Array): string {
  const source = decode(bytes).replace(/\r\n?/g, '\n').replaceAll('\0', '\uFFFD');
  if (source.length <= LONGEST_SOURCE) return source;
  throw new InputError(
    `${name} has ${plural(source.length, 'character')}, and the limit for a kernel is ${plural(LONGEST_SOURCE, 'character')}.`,
  );
}
