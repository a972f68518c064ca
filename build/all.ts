/**
 * Builds everything into `out/app`.
 *
 *   --release     code for every GPU architecture, and not only the local one
 *   --tests       also the test addon and the GPU suite
 *   --no-native   leave the addon as it is
 */
import { parseArgs } from 'node:util';
import { bundleApp, bundleScripts } from './bundle';
import { buildNative } from './native';
import { runScript } from './tools';

runScript(async () => {
  const flag = { type: 'boolean', default: false } as const;
  const { values } = parseArgs({ options: { release: flag, tests: flag, 'no-native': flag } });
  if (!values['no-native']) await buildNative(values);
  await bundleApp();
  if (values.tests) await bundleScripts();
});
