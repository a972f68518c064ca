import { mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** All that the tests write goes under one folder, which is removed at the end. */
export function setup() {
  const folder = mkdtempSync(path.join(os.tmpdir(), 'warpscope-tests-'));
  process.env.WARPSCOPE_TEST_TMP = folder;
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
