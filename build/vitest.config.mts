import path from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    root: path.resolve(import.meta.dirname, '..'),
    include: ['{build,electron,renderer,tests}/**/*.test.ts'],
    globalSetup: 'tests/support/scratch-folder.ts',
    setupFiles: 'tests/support/seeded.ts',
    // Each engine uses every core, so more workers would only wait for each other.
    maxWorkers: 2,
    testTimeout: 300_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
