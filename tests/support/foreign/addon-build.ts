/** The addon without CUDA, under another compiler or for another system. */
import path from 'node:path';
import { output } from '../commands';

export const NODE_HEADERS = path.resolve('node_modules/node-api-headers');
export const buildFolder = (name) => path.resolve('out/cmake', name);

export async function buildAddon(name, options, target = 'warpscope') {
  const folder = buildFolder(name);
  const all = {
    CMAKE_BUILD_TYPE: 'Release',
    WARPSCOPE_WERROR: 'ON',
    CMAKE_JS_INC: `${NODE_HEADERS}/include;${path.resolve('node_modules/node-addon-api')}`,
    ...options,
  };
  const defines = Object.entries(all).map(([key, value]) => `-D${key}=${value}`);
  await output('cmake', ['-S', 'native', '-B', folder, '-G', 'Ninja', ...defines]);
  await output('cmake', ['--build', folder, '--target', target, '--parallel', '2']);
  return path.join(folder, `${target}.node`);
}
