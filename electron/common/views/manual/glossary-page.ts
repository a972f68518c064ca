import { GLOSSARY_PARTS } from './glossary';

/** Such as `__global__`, `cudaMalloc` or a launch, which Markdown would otherwise take apart. */
const CODE = /\b__\w+(\(\))?|\bcuda[A-Z]\w+|\b(thread|block)Idx(\.x)?|\batomicAdd|\w+<<<.*?\)/g;

export function glossaryPage(): string {
  const parts = Object.entries(GLOSSARY_PARTS).flatMap(([part, entries]) => [
    `## ${part}`,
    ...Object.values(entries).map(
      ({ title, meaning }) => `### ${title}\n\n${meaning.replace(CODE, '`$&`')}`,
    ),
  ]);
  const opening =
    'In the window, a word with a dotted line under it shows its entry when you point at it. In a terminal, try `warpscope explain warp`.';
  return `${['# Glossary', opening, ...parts].join('\n\n')}\n`;
}
