import js from '@eslint/js';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const TESTS = ['**/*.test.ts', 'tests/**'];
const LAYERS = ['engine', 'host', 'relay', 'cli', 'main', 'preload', 'renderer'];

/** Each of these folders of electron/common may import only the ones before it. */
const COMMON = [
  'base',
  'model',
  'compiling',
  'planning',
  'measuring',
  'explaining',
  'judging',
  'programs',
  'files',
  'protocol',
  'views',
  'verify',
  'grading',
];
const commonZones = COMMON.slice(0, -1).map((folder, rank) => ({
  target: `electron/common/${folder}`,
  from: COMMON.slice(rank + 1).map((later) => `electron/common/${later}`),
}));

/** Holds a folder to its row of the table in docs/architecture.md. */
function layer(folder, { may = [], node = false, electron = false }) {
  const others = LAYERS.filter((name) => !folder.endsWith(name) && !may.includes(name));
  const banned = [`\\.\\./(${others.join('|')})/`, !node && '^node:', !electron && '^electron$'];
  const patterns = banned
    .filter(Boolean)
    .map((regex) => ({ regex, message: `${folder} may not import this.` }));
  return {
    files: [`${folder}/**`],
    ignores: TESTS,
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
}

export default defineConfig(
  { ignores: ['out', '.*/'] },
  js.configs.recommended,
  { files: ['**/*.mjs'], languageOptions: { globals: globals.node } },
  {
    files: ['**/*.{ts,tsx,mts}'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
    },
  },
  {
    files: TESTS,
    extends: [typescript.configs.disableTypeChecked],
    languageOptions: { parserOptions: { projectService: false } },
  },
  {
    files: ['{electron,renderer}/**/*.{ts,tsx}'],
    ignores: TESTS,
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.tsx'],
      'import-x/resolver-next': [createNodeResolver({ extensions: ['.ts', '.tsx', '.json'] })],
    },
    rules: {
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'import-x/no-duplicates': ['error', { 'prefer-inline': true }],
      'import-x/no-restricted-paths': ['error', { zones: commonZones }],
    },
  },
  { files: ['renderer/**'], extends: [reactHooks.configs.flat.recommended] },
  layer('electron/common', {}),
  layer('electron/engine', { node: true }),
  layer('electron/host', { node: true }),
  layer('electron/relay', { may: ['host'], node: true }),
  layer('electron/cli', { may: ['host'], node: true }),
  layer('electron/main', { may: ['host'], node: true, electron: true }),
  layer('electron/preload', { electron: true }),
  layer('renderer', {}),
);
