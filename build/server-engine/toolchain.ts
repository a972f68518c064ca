/** A compiler and a Node.js whose programs run on a cluster's old C library, wherever they are built. */
import { cpSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { LEAST_GLIBC } from '#common/explaining/server-faults';
import { condaEnvironment } from '../conda';
import { copyLicences, librariesOf } from '../package/clang';

export const CAN_BUILD_SERVER_ENGINE = process.platform === 'linux' && process.arch === 'x64';

/** CUDA 12.9 takes no later GCC. */
const PACKAGES = ['gxx_impl_linux-64=14', `sysroot_linux-64=${LEAST_GLIBC}`, 'nodejs=22'];

const toolchain = (): string => realpathSync(condaEnvironment('server-toolchain', PACKAGES));

export const serverCompiler = (): string =>
  path.join(toolchain(), 'bin', 'x86_64-conda-linux-gnu-g++');

/** Node.js finds its libraries beside itself, before any that a server's modules may offer. */
export function copyRuntime(into: string): void {
  const home = toolchain();
  const node = path.join(home, 'bin', 'node');
  const files = [node, ...librariesOf(node)].filter((file) => file.startsWith(home));
  for (const file of files)
    cpSync(file, path.join(into, path.relative(home, file)), { dereference: true });
  copyLicences(home, files, path.join(into, 'licences'));
}
