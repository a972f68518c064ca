/** Lays out all code with Prettier and clang-format. With --check, only says what it would change. */
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { BuildError, outputOf, root, runScript } from './tools';

function succeeds(program: string, args: string[]): boolean {
  return spawnSync(program, args, { cwd: root, stdio: 'inherit' }).status === 0;
}

runScript(() => {
  const check = process.argv.includes('--check');
  if (!outputOf('clang-format', '--version'))
    throw new BuildError('Formatting needs clang-format: install it with your package manager.');
  const native = readdirSync(path.join(root, 'native'), { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.(h|cpp|cu|cuh)$/.test(file))
    .map((file) => path.join('native', file));

  const results = [
    succeeds(process.execPath, [
      require.resolve('prettier/bin/prettier.cjs'),
      check ? '--check' : '--write',
      '--log-level=warn',
      '.',
    ]),
    succeeds('clang-format', [...(check ? ['--dry-run', '--Werror'] : ['-i']), ...native]),
  ];
  if (results.includes(false))
    throw new BuildError(check ? 'Run "npm run format".' : 'Formatting failed.');
});
