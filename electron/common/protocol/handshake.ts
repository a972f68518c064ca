/** Both ends of a channel must be the same Warpscope. The first call finds out whether they are. */
import { z } from 'zod';
import { version } from '../../../package.json';
import { sameJson } from '../base/collections';
import { quoted } from '../base/errors';
import { call } from './rpc';

/** Every version must be able to read this, so it never changes. */
const greetingSchema = z.object({ version: z.string(), calls: z.array(z.string()) });
export type Greeting = z.infer<typeof greetingSchema>;

export const hello = call<Greeting>()(z.void());

/** The names of the calls tell apart two builds from a checkout, which share a version. */
export const greetingFor = (calls: object): Greeting => ({
  version,
  calls: Object.keys(calls).sort(),
});

export class VersionMismatch extends Error {}

export async function shakeHands(
  other: { hello(input: void): Promise<unknown> },
  calls: object,
): Promise<void> {
  const theirs = greetingSchema.safeParse(await other.hello()).data;
  if (sameJson(theirs, greetingFor(calls))) return;
  throw new VersionMismatch(
    theirs?.version === version
      ? `It belongs to another build of Warpscope ${version}.`
      : `It is version ${quoted(theirs?.version)}, and this Warpscope is ${version}.`,
  );
}
