import path from 'node:path';
import { defineConfig } from 'vitest/config';

// The release tests build the project many times over, so they have a command of their own.
export default defineConfig(({ mode }) => ({
  test: {
    root: path.resolve(import.meta.dirname, '..'),
    include:
      mode === 'release'
        ? ['tests/release/*.test.ts']
        : ['{build,electron,renderer}/**/*.test.ts', 'tests/!(release)/*.test.ts'],
    globalSetup: 'tests/support/scratch-folder.ts',
    setupFiles: 'tests/support/seeded.ts',
    // Each engine uses every core, so more workers would only wait for each other.
    maxWorkers: mode === 'release' ? 1 : 2,
    testTimeout: mode === 'release' ? 2_400_000 : 600_000,
    hookTimeout: 2_400_000,
    expect: { poll: { timeout: 60_000 } },
  },
}));
