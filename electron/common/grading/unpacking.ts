/** Opens zips, and sets aside what systems leave about. */
import { messageOf } from '../base/errors';
import { isSystemClutter } from '../verify/verify';
import { isZip, partsOf, type HandedIn } from './handed-in';
import { filesInZip, ZipAllowance } from './zip';

export interface LeftOut {
  file: string;
  reason: string;
}

export interface Unpacked {
  files: HandedIn[];
  refusedZips: { file: HandedIn; reason: string }[];
  leftOut: LeftOut[];
}

const DEEPEST_ZIPS = 3;
const forClass = () => new ZipAllowance(50_000, 2 ** 30);
/** A zip within another is held in memory. Each has its own allowance, so none can use up another's. */
const forStudent = () => new ZipAllowance(5000, 64 * 2 ** 20);
const LARGEST_INNER_ZIP = 64 * 2 ** 20;

/** A folder such as .git is accounted for once, and not file by file. */
function clutterAround({ path, foundAs = '' }: HandedIn): string | undefined {
  const parts = partsOf(foundAs);
  const first = parts.findIndex(isSystemClutter);
  if (first < 0) return undefined;
  const within = parts.slice(first + 1).map((part) => `/${part}`);
  return path.slice(0, path.length - within.join('').length);
}

export async function unpack(given: HandedIn[], signal: AbortSignal): Promise<Unpacked> {
  const unpacked: Unpacked = { files: [], refusedZips: [], leftOut: [] };
  const leftOut = new Map<string, string>();

  async function take(file: HandedIn, depth: number, shared?: ZipAllowance): Promise<void> {
    signal.throwIfAborted();
    const clutter = clutterAround(file);
    if (clutter) return void leftOut.set(clutter, 'hidden, or left by a system');
    if (!file.isPlain) return void leftOut.set(file.path, 'a link, or not a plain file');
    if (!isZip(file)) return void unpacked.files.push(file);

    const refuse = (reason: string) => void unpacked.refusedZips.push({ file, reason });
    if (depth === DEEPEST_ZIPS)
      return refuse(`The zip is too deep: it lies within ${DEEPEST_ZIPS} others.`);
    if (depth > 0 && file.size > LARGEST_INNER_ZIP)
      return refuse('The zip is too large to open within another. Unpack the outer one first.');
    const allowance = depth === 0 ? undefined : (shared ?? forStudent());
    const inside = await filesInZip(file, allowance ?? forClass()).catch((error: unknown) =>
      refuse(messageOf(error)),
    );
    if (inside?.length === 0) leftOut.set(file.path, 'an empty zip');
    for (const each of inside ?? []) await take(each, depth + 1, allowance);
  }

  for (const file of given) await take(file, 0);
  return { ...unpacked, leftOut: [...leftOut].map(([file, reason]) => ({ file, reason })) };
}
