/** The manual's pages are Markdown files in docs. This takes them apart, for the window and the terminal. */
import { slug } from 'github-slugger';

export interface Section {
  heading: string;
  /** What a link to it has after the `#`. */
  anchor: string;
  /** The Markdown under the heading. */
  text: string;
}

/** The first is the page's title with its opening, and each `##` or `###` starts another. */
export const sectionsOf = (page: string): Section[] =>
  page.split(/^(?=###? )/m).map((section) => {
    const [first = '', ...lines] = section.split(/\r?\n/);
    const heading = first.replace(/^#+ |`/g, '');
    return { heading, anchor: slug(heading), text: lines.join('\n').trim() };
  });

export const titleOf = (page: string): string => sectionsOf(page)[0]?.heading ?? '';

export function splitAddress(address: string): { file: string; anchor: string } {
  const [file = '', anchor = ''] = address.split('#');
  return { file, anchor };
}

/** Where a link on the page `from` leads, as an address within docs. One that leaves docs has none. */
export function followLink(from: string, link: string): string | undefined {
  const DOCS = 'file:///docs/';
  const { href } = new URL(link, DOCS + from);
  return href.startsWith(DOCS) ? href.slice(DOCS.length) : undefined;
}

/** For a terminal, or for a line of search results. Code is indented, and links keep only their words. */
export const plainText = (markdown: string): string =>
  markdown
    .split(/^```\w*$/m)
    .map((part, index) =>
      index % 2 === 1
        ? part.replace(/^(?=.)/gm, '  ').slice(1, -1)
        : part
            .replace(/!?\[([^\]]+)\]\([^)]+\)/g, '$1')
            .replace(/\*\*|`|\b_(?!_)([a-z ]+)_\b/gi, '$1'),
    )
    .join('');

/** A finding's example is a diff, from the mistake to its fix. */
export function sidesOf(diff: string): { mistake: string; fix: string } {
  const without = (sign: string) =>
    diff
      .split('\n')
      .filter((line) => !line.startsWith(sign))
      .map((line) => line.slice(2))
      .join('\n');
  return { mistake: without('+'), fix: without('-') };
}
