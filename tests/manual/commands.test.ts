import { readFileSync } from 'node:fs';
import { it } from 'vitest';
import { programText, whyNoPrograms } from '../support/checking-programs';
import { sharedLab } from '../support/cpu-lab';
import { commandBlocksOf, followPage, manualPages, pageText, testShell } from '../support/manual';
import { describeUnless } from '../support/needs';
import { packTestEngine } from '../support/server/engine';

const PAGES = {
  README: readFileSync('README.md', 'utf8'),
  ...Object.fromEntries(manualPages().map((file) => [file, pageText(file)])),
};

/** What a page takes the reader to have. */
const GIVEN = {
  README: { 'tests/programs/unchecked-launch.cu': programText('unchecked-launch.cu') },
  'programs.md': {
    'week3/lab.cu': programText('copies-cells-not-bytes.cu').replace(
      'cells.data(), n, cudaMemcpyHostToDevice',
      'cells.data(), n * sizeof(float), cudaMemcpyHostToDevice',
    ),
  },
};

const ELSEWHERE = {
  'a GPU': 'the GPU suite runs them, as "manual"',
  'a GPU and ncu': 'the GPU suite runs them, as "manual", where there is ncu',
  'a server': 'tests/remote/manual.test.ts runs them',
};

describeUnless(await whyNoPrograms(sharedLab()), "the manual's commands", () => {
  for (const [name, markdown] of Object.entries(PAGES))
    for (const needs of new Set(commandBlocksOf(markdown).map((block) => block.needs)))
      it(needs ? `${name}, with ${needs}` : name, async ({ skip }) => {
        if (needs && !ELSEWHERE[needs]) throw new Error(`No test has ${needs}.`);
        if (needs) skip(`They need ${needs}: ${ELSEWHERE[needs]}.`);
        // A notebook for Colab holds the engine, which a checkout has only on request.
        const engine = markdown.includes('.ipynb') && packTestEngine({ withRuntime: false });
        const shell = testShell({
          CUDA_VISIBLE_DEVICES: '',
          ...(engine && { WARPSCOPE_SERVER_ENGINE: engine }),
        });
        for (const [file, text] of Object.entries(GIVEN[name] ?? {})) shell.write(file, text);
        await followPage(markdown, shell);
      });
});
