/** The clang that a package carries: the program, its libraries, its own headers, and their licences. */
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { condaEnvironment } from '../conda';
import { BuildError, copyAll, outputOf } from '../tools';

const VERSION = 19;
const IS_WINDOWS = process.platform === 'win32';
const GPL = '/usr/share/common-licenses/GPL-3';

/** What conda notes of each package that it has installed. */
interface CondaPackage {
  name: string;
  version: string;
  license: string;
  files: string[];
  link: { source: string };
}

/** Windows looks beside the program. Elsewhere the loader lists what it would take, if asked. */
export function librariesOf(program: string): string[] {
  const beside = (name: string) => path.join(path.dirname(program), name);
  if (IS_WINDOWS)
    return readdirSync(beside('.'))
      .filter((name) => name.endsWith('.dll'))
      .map(beside);
  const env = { LD_TRACE_LOADED_OBJECTS: '1', DYLD_PRINT_LIBRARIES: '1' };
  const { stdout, stderr } = spawnSync(program, ['--version'], { env, encoding: 'utf8' });
  return [...(stdout + stderr).matchAll(/\/.*\.(?:so[.\d]*|dylib)/g)].map(([file]) =>
    path.resolve(file),
  );
}

/** Each package that one of the files comes from gets a folder, and a line in the list. */
export function copyLicences(environment: string, files: string[], into: string): void {
  const notes = path.join(environment, 'conda-meta');
  const real = new Set(files.map((file) => realpathSync(file)));
  const packages = readdirSync(notes)
    .filter((name) => name.endsWith('.json'))
    .map((name) => JSON.parse(readFileSync(path.join(notes, name), 'utf8')) as CondaPackage)
    .filter((each) => each.files.some((file) => real.has(path.join(environment, file))));
  for (const { name, link, files: own } of packages) {
    const texts = [
      path.join(link.source, 'info', 'licenses'),
      ...own
        .filter((file) => file.startsWith('share/licenses/'))
        .map((file) => path.dirname(path.join(environment, file))),
    ].filter((folder) => existsSync(folder));
    if (texts.length === 0) throw new BuildError(`The licence of ${name} was not found.`);
    for (const folder of texts) copyAll(folder, path.join(into, name));
  }
  // GCC's libraries come with the exception to their licence, but not with the licence.
  if (existsSync(GPL)) copyAll(GPL, path.join(into, 'GPL-3.txt'));
  writeFileSync(
    path.join(into, 'README.txt'),
    [
      "These are conda-forge's builds. Each one's recipe, which names its source, is at https://github.com/conda-forge.",
      '',
      ...packages.map(({ name, version, license }) => `${name} ${version} (${license})`),
      '',
    ].join('\n'),
  );
}

/** `program` is a path within `home`. */
export function clangForPackages(): { environment: string; home: string; program: string } {
  const environment = realpathSync(condaEnvironment('clang', [`clang-${VERSION}`]));
  return {
    environment,
    home: IS_WINDOWS ? path.join(environment, 'Library') : environment,
    program: path.join('bin', `clang-${VERSION}${IS_WINDOWS ? '.exe' : ''}`),
  };
}

export function copyClang(into: string): void {
  const { environment, home, program } = clangForPackages();
  const files = [path.join(home, program), ...librariesOf(path.join(home, program))].filter(
    (file) => file.startsWith(home),
  );
  for (const file of [...files, path.join(home, 'lib', 'clang', String(VERSION), 'include')])
    copyAll(file, path.join(into, path.relative(home, file)));
  copyLicences(environment, files, path.join(into, 'licences'));

  if (!outputOf(path.join(into, program), '--print-targets')?.includes('nvptx64'))
    throw new BuildError(`The copy of clang in ${into} does not run, or cannot make PTX.`);
}
