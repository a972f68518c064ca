import { describe, it } from 'vitest';

/** Tests that need something. Where it is missing they skip aloud, but in CI they fail. */
export function describeUnless(lack, name, body) {
  if (!lack) return describe(name, body);
  describe(name, () => {
    it('can run here', ({ skip }) => {
      if (process.env.CI) throw new Error(lack);
      console.warn(`Skipped "${name}": ${lack}`);
      skip(lack);
    });
  });
}
