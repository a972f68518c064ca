/** `npm run kernels`: writes the PTX of the textbook kernels. A test fails if it is stale. */
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { installedClang } from '../electron/engine/compiling/find-clang';
import { readProblems } from './problems';
import { textbookBuilds } from './textbook/builds';
import { ptxFileByClang } from './textbook/by-clang';
import { ptxFileOf, ptxFolderOf } from './textbook/committed-ptx';
import { BuildError, runScript } from './tools';

runScript(async () => {
  const clang = await installedClang();
  if (!clang) throw new BuildError('This needs clang 14 or later, with its PTX target.');
  const files = new Map<string, string>();
  for (const build of textbookBuilds())
    files.set(ptxFileOf(build), await ptxFileByClang(build, clang));

  for (const { name } of readProblems())
    rmSync(ptxFolderOf(name), { recursive: true, force: true });
  for (const [file, text] of files) {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
});
