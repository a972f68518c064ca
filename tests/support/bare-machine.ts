import { existsSync, readdirSync, realpathSync } from 'node:fs';
import path from 'node:path';

const LLVM_LIBRARIES = '/usr/lib/x86_64-linux-gnu';

/**
 * The start of a command line for a machine with a desktop's libraries and a shell. It has no other
 * program, no header, no part of LLVM and no toolkit.
 */
export function onABareMachine() {
  const within = (folder, pattern) =>
    readdirSync(folder)
      .filter((name) => pattern.test(name))
      .map((name) => realpathSync(path.join(folder, name)));
  const emptied = [
    '/usr/bin',
    '/usr/local',
    '/usr/include',
    '/usr/lib/gcc',
    '/opt',
    ...within('/usr/lib', /^llvm/),
  ];
  const kept = ['/usr/bin/sh', '/usr/bin/readlink'];
  return [
    ...['bwrap', '--dev-bind', '/', '/'],
    ...within(LLVM_LIBRARIES, /^lib(LLVM|clang)/).flatMap((file) => [
      '--ro-bind',
      '/dev/null',
      file,
    ]),
    ...emptied.filter(existsSync).flatMap((folder) => ['--tmpfs', folder]),
    ...kept.flatMap((file) => ['--ro-bind', realpathSync(file), file]),
    ...['--setenv', 'PATH', '/nowhere', '--unsetenv', 'WARPSCOPE_TOOLKIT'],
  ];
}
