/** Finds the glossary's terms in a text. */
import { GLOSSARY, type TermId } from './glossary';

const TERMS = new Map(
  Object.entries(GLOSSARY).flatMap(([id, { title, spellings = [] }]) =>
    [title, ...spellings].map((spelling) => [spelling.toLowerCase(), id as TermId] as const),
  ),
);

const LONGEST_FIRST = [...TERMS.keys()].sort((a, b) => b.length - a.length);
/** Not inside a name from the source or a flag, such as `warp_sum`, `lane[3]` or `--guard`. */
const SPELLING = new RegExp(`(?<![\\w.-])(${LONGEST_FIRST.join('|')})s?(?![\\w[(<-])`, 'gi');

/** The term that these very words stand for, in any letter case. */
export function termCalled(words: string): TermId | undefined {
  const spelling = words.toLowerCase();
  return TERMS.get(spelling) ?? TERMS.get(spelling.replace(/s$/, ''));
}

export interface Stretch {
  text: string;
  term?: TermId;
}

export interface Marking {
  /** Also marks words such as "thread" and "block", for a reader who may be meeting them here. */
  everyday?: boolean;
  /** The terms that earlier text has explained. Those of this text are added. */
  seen?: Set<TermId>;
}

/** Cuts a text into stretches, so that the first use of each term is one. */
export function splitAtTerms(
  text: string,
  { everyday, seen = new Set() }: Marking = {},
): Stretch[] {
  const stretches: Stretch[] = [];
  let end = 0;
  for (const { 0: words, index } of text.matchAll(SPELLING)) {
    const term = termCalled(words);
    if (!term || seen.has(term) || (GLOSSARY[term].isEveryday && !everyday)) continue;
    seen.add(term);
    stretches.push({ text: text.slice(end, index) }, { text: words, term });
    end = index + words.length;
  }
  return [...stretches, { text: text.slice(end) }].filter((stretch) => stretch.text);
}
