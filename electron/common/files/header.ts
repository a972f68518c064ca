import { version as thisRelease } from '../../../package.json';
import { InputError, quoted, within } from '../base/errors';
import { readWhole } from '../base/params/numbers';

export type Kind = 'preset' | 'snapshot' | 'problem';

const field = (json: unknown, name: string): unknown =>
  Object.entries(json ?? {}).find(([key]) => key.toLowerCase() === name)?.[1];

/** What a file says that it is. This comes first, since a newer version may have any keys at all. */
export function kindOf(json: unknown, wanted: Kind[] = ['preset', 'snapshot']): Kind {
  const format = typeof json === 'object' ? field(json, 'format') : undefined;
  const [, kind] =
    /^warpscope-(preset|snapshot|problem)$/.exec(
      typeof format === 'string' ? format.trim().toLowerCase() : '',
    ) ?? [];
  if (!kind) {
    throw new InputError(
      `This is no Warpscope file: "format" should be ${wanted.map((each) => `"warpscope-${each}"`).join(' or ')}.`,
      ['format'],
    );
  }
  const given = field(json, 'version');
  const version = within('version', () => readWhole(given));
  if (version > 1)
    throw new NewerVersion(
      `It has version ${version}, from a newer Warpscope. Update to open it.`,
      ['version'],
    );
  if (version < 1)
    throw new InputError(`${quoted(given)} is not a version. The first is 1.`, ['version']);
  return kind as Kind;
}

/** Such a file is not damaged, and must be left as it is. */
export class NewerVersion extends InputError {}

export function requireKind(json: unknown, wanted: Kind): void {
  const kind = kindOf(json, wanted === 'problem' ? [wanted] : undefined);
  if (kind !== wanted) throw new InputError(`This is a ${kind}, and a ${wanted} is needed.`);
}

/** A later release may put a new experiment or parameter in a file that is still of version 1. */
export function blamingNewerApp<Value>(json: unknown, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    const given = field(field(json, 'app'), 'version');
    const [release] =
      /^\d{1,6}\.\d{1,6}\.\d{1,6}/.exec(typeof given === 'string' ? given : '') ?? [];
    const isNewer = release && release.localeCompare(thisRelease, 'en', { numeric: true }) > 0;
    if (!isNewer || !(error instanceof InputError)) throw error;
    throw new NewerVersion(
      `${error.message} The file is from a newer Warpscope, ${release}. Update to open it.`,
      error.path,
    );
  }
}

export const holdsProgram = (json: unknown): boolean =>
  field(field(json, 'request'), 'program') !== undefined;
