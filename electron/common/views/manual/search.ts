import { plainText, sectionsOf, titleOf } from './pages';

export interface Hit {
  address: string;
  page: string;
  heading: string;
  /** The words round the first that was asked for. */
  excerpt: string;
}

const MOST_HITS = 30;
const BEFORE = 50;
const AFTER = 130;

/** On one line, without code or the rules of tables. */
const proseOf = (markdown: string): string =>
  plainText(markdown.replace(/^```.*?^```$/gms, '')).replace(/(\s|\||-{3,})+/g, ' ');

function excerptOf(text: string, word: string): string {
  const found = Math.max(0, text.toLowerCase().indexOf(word));
  const start = found > BEFORE ? text.indexOf(' ', found - BEFORE) + 1 : 0;
  const end = text.indexOf(' ', found + AFTER);
  return (start > 0 ? '… ' : '') + (end < 0 ? text.slice(start) : `${text.slice(start, end)} …`);
}

/** The sections that have every word. Those whose headings fit best come first. */
export function searchManual(pages: Record<string, string>, query: string): Hit[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return [];
  const countIn = (text: string) =>
    words.filter((word) => text.toLowerCase().includes(word)).length;
  const fitOf = (heading: string) => countIn(heading) / heading.length;
  return Object.entries(pages)
    .flatMap(([file, page]) =>
      sectionsOf(page)
        .filter(({ heading, text }) => text && countIn(`${heading} ${text}`) === words.length)
        .map(({ heading, anchor, text }) => ({
          address: `${file}#${anchor}`,
          page: titleOf(page),
          heading,
          excerpt: excerptOf(proseOf(text), words[0] ?? ''),
        })),
    )
    .sort((a, b) => fitOf(b.heading) - fitOf(a.heading))
    .slice(0, MOST_HITS);
}
