/** The files that `problem new` writes: a small problem that works, to be changed into another. */
import { REFERENCE_FILE, STARTER_FILE } from '../../model/problems/definition';
import { DEFINITION_FILE } from './problem-file';

const SIGNATURE = '__global__ void reverse(const float* input, float* output, int n)';

const definitionFor = (name: string): string => `{
  "format": "warpscope-problem",
  "version": 1,
  "name": "${name}",
  "title": "Reverse an array",
  "params": {
    "n": { "type": "int32", "default": 1000, "help": "Cells in the array" }
  },
  "kernel": "reverse",
  "arguments": [
    { "name": "input", "type": "float32", "shape": ["n"], "role": "in" },
    { "name": "output", "type": "float32", "shape": ["n"], "role": "out" },
    "n"
  ],
  "domain": ["n"],
  "block": [256, 1],
  "tolerance": { "absolute": 0, "relative": 0 },
  "cases": [
    { "name": "One whole block", "params": { "n": 256 } },
    { "name": "One cell", "params": { "n": 1 } },
    { "name": "One more than a block", "params": { "n": 257 } },
    { "name": "Negative values", "params": { "n": 1000, "range": [-1, 1] } },
    { "params": { "n": 4099 }, "points": 2, "hidden": true }
  ]
}
`;

/** What a folder's name becomes as the name of its problem. */
const nameFrom = (folderName: string): string =>
  folderName
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z\d]+/g)
    ?.join('-')
    .slice(0, 40) ?? 'my-problem';

const kernelWith = (statement: string): string => `${SIGNATURE} {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) ${statement}
}
`;

const LESSON_FILES = {
  'lessons/from-the-end/lesson.json': `{
  "format": "warpscope-lesson",
  "version": 1,
  "title": "Count from the end",
  "task": "Change **line 3**, so that no thread reads past the end.",
  "hints": ["Which cell does thread 0 read?"],
  "cases": [{ "params": { "n": 12 } }],
  "startFailsWith": "out-of-bounds"
}
`,
  'lessons/from-the-end/lesson.md':
    'An array of `n` cells begins at cell 0, so its last cell is number `n - 1`.\n',
  'lessons/from-the-end/start.cu': kernelWith('output[i] = input[n - i];'),
  'lessons/from-the-end/solution.cu': kernelWith('output[i] = input[n - 1 - i];'),
};

export const newProblemFiles = (folderName: string): Record<string, string> => ({
  [DEFINITION_FILE]: definitionFor(nameFrom(folderName)),
  'statement.md': `Copy the \`n\` cells of \`input\` to \`output\` in the opposite order, so that \`output[0]\` is the last cell of \`input\`.

Give each thread one cell. The last block may have threads to spare.
`,
  [REFERENCE_FILE]: `// The plainest right kernel. Every solution is compared with what it gives.
${kernelWith('output[i] = input[n - 1 - i];')}`,
  [STARTER_FILE]: `${SIGNATURE} {
  // Find this thread's cell, and copy it to its new place.
}
`,
  ...LESSON_FILES,
});
