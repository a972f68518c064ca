/**
 * `npm run build:server`: the engine that is sent to servers, in `out/app/server-engine`.
 *
 *   --cpu-only   without CUDA
 *   --arch 86    for these compute capabilities alone
 */
import { cpSync, rmSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { SERVER_ENGINE_FOLDER } from '#common/files/server-engine';
import { bundleApp } from '../bundle';
import { buildNative } from '../native';
import { findNvcc } from '../toolchain';
import { BuildError, out, root, runScript } from '../tools';
import { packServerEngine } from './pack';
import { CAN_BUILD_SERVER_ENGINE, copyRuntime, serverCompiler } from './toolchain';

runScript(async () => {
  const { values } = parseArgs({
    options: { 'cpu-only': { type: 'boolean', default: false }, arch: { type: 'string' } },
  });
  const { 'cpu-only': cpuOnly, arch } = values;
  if (!CAN_BUILD_SERVER_ENGINE)
    throw new BuildError(
      'The engine for servers is built on Linux for x86-64, such as on the server. Copy the folder that it makes here, and name it in WARPSCOPE_SERVER_ENGINE.',
    );
  if (!cpuOnly && !findNvcc())
    throw new BuildError('The engine for servers needs nvcc, though no GPU: install CUDA 12.9.');

  const stage = path.join(out, 'server-stage');
  const [app, into] = [path.join(stage, 'app'), path.join(out, 'app', SERVER_ENGINE_FOLDER)];
  for (const folder of [stage, into]) rmSync(folder, { recursive: true, force: true });
  await bundleApp();
  cpSync(path.join(out, 'app'), app, { recursive: true });
  const compiler = serverCompiler();
  await buildNative({ release: true, arch, tests: false, cpuOnly, compiler, into: stage });
  packServerEngine({ app, copyRuntime, into });
  console.log(path.relative(root, into));
});
