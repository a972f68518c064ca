export type Path = (string | number)[];

/** Something wrong with what the user gave us. The message says all there is to say. */
export class InputError extends Error {
  override name = 'InputError';

  /** `path` leads to the value at fault within a request or a file. */
  constructor(
    message: string,
    readonly path: Path = [],
  ) {
    super(message);
  }
}

/** Runs `read`, and puts `key` in front of the path of any InputError that it throws. */
export function within<T>(key: string | number, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.message, [key, ...error.path]) : error;
  }
}

/** A user's value as it appears in a message: quoted, on one line, and not too long. */
export function quoted(value: unknown): string {
  const text = typeof value === 'string' ? value : (JSON.stringify(value) ?? 'nothing');
  const short = (text.length > 40 ? `${text.slice(0, 40)}…` : text).replace(/\p{Cc}/gu, ' ');
  return typeof value === 'string' ? `"${short}"` : short;
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
