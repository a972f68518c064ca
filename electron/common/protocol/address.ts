import { InputError, quoted } from '../base/errors';

/** Any port, since a tunnel's may differ from the server's. */
export const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?$/i;

/** The address that `warpscope serve` printed, from a paste that may hold more. */
export function readAddress(text: string): { origin: string; path: string } {
  const [, host = '', token] = /http:\/\/([^\s/]+)\/([\w-]{32})(?![\w-])/.exec(text) ?? [];
  const port = Number(/:(\d+)$/.exec(host)?.[1] ?? 80);
  if (LOOPBACK.test(host) && port <= 65_535)
    return { origin: `http://${host.toLowerCase()}`, path: `/${token}/` };
  throw new InputError(
    `${quoted(text.trim())} is not the whole address that "warpscope serve" printed, which starts with http://127.0.0.1.`,
  );
}

export const isWebAddress = (url: string): boolean => /^https?:\/\/[^\s/]/i.test(url);
