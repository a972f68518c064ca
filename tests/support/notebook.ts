import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { readFileSync } from 'node:fs';
import { readAnySnapshot } from '#common/files/program-snapshot';
import { scratch } from './lab';

/** Runs the code cells in turn, as Jupyter does. Nothing here is Colab, so no cell installs anything. */
const RUN_CELLS = `
import json, sys
names = {}
for cell in json.load(open(sys.argv[1], encoding="utf-8"))["cells"]:
    if cell["cell_type"] == "code":
        exec(cell["source"], names)
`;

/** Answers with what the cells printed, and with the snapshot if they made one. */
export function runNotebook(file, env = {}) {
  const cwd = scratch();
  const PATH = [path.dirname(process.execPath), process.env.PATH].join(path.delimiter);
  const { status, stdout, stderr } = spawnSync('python3', ['-c', RUN_CELLS, file], {
    cwd,
    env: { ...process.env, PATH, ...env },
    encoding: 'utf8',
  });
  const made = path.join(cwd, 'warpscope', 'colab.warpscope');
  const snapshot = existsSync(made) ? readAnySnapshot(made, readFileSync(made)) : undefined;
  return { status, printed: stdout + stderr, file: made, snapshot };
}
