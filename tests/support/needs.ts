import { describe, it } from 'vitest';

/** Tests that need something. Where it is missing they skip aloud, but in CI they fail. */
export function describeUnless(whySkipped, name, body) {
  if (!whySkipped) return describe(name, body);
  describe(name, () => {
    it('can run here', ({ skip }) => {
      if (process.env.CI) throw new Error(whySkipped);
      console.warn(`Skipped "${name}": ${whySkipped}`);
      skip(whySkipped);
    });
  });
}
