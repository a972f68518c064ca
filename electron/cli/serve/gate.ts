/** GPU servers are shared, and their other users can reach loopback too. */
import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { LOOPBACK } from '#common/protocol/address';

/**
 * Why a request is turned away, if it is. The token is the first part of the path: a cookie would
 * also be sent to other people's ports on the same host.
 */
export function refusal(
  { headers: { host = '', origin }, url = '' }: IncomingMessage,
  token: string,
  needsOrigin: boolean,
): string | undefined {
  // Any other name could be a rebinding attack.
  if (!LOOPBACK.test(host)) return 'Warpscope answers only to localhost.';
  if (origin === undefined ? needsOrigin : origin !== `http://${host}`)
    return 'Warpscope answers only its own page.';
  const [given, wanted] = [Buffer.from(url.split(/[/?]/)[1] ?? ''), Buffer.from(token)];
  if (given.length === wanted.length && timingSafeEqual(given, wanted)) return undefined;
  return 'The token is missing or wrong. Open the whole address that "warpscope serve" printed, which is new at each start.';
}
