import path from 'node:path';
import envPaths from 'env-paths';

/** The bundles, the addon, the interface and the assets all lie in one folder. */
export const inApp = (...parts: string[]): string => path.join(__dirname, ...parts);

/** Where the user's presets, history and settings are kept. */
export const libraryHome = (): string =>
  path.resolve(process.env.WARPSCOPE_HOME || envPaths('warpscope', { suffix: '' }).data);
