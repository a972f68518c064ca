import { memo, useLayoutEffect, useRef, type ReactElement } from 'react';
import type { Components } from 'react-markdown';
import rehypeSlug from 'rehype-slug';
import { addressOfFinding } from '#common/model/finding-codes';
import { followLink, sectionsOf, splitAddress, titleOf } from '#common/views/manual/pages';
import { noteScrolling, openManual, useManual } from '../../stores/manual';
import { Markdown, WebLink } from '../../ui/Markdown';
import { CodeBlock } from './CodeBlock';
import { EXAMPLES, PAGES, PICTURES } from './docs';

/** Keeps the headings' ids apart from those of the window. */
const ID_PREFIX = 'manual-';

/** A finding is shown alone, and an example file as code. */
function markdownAt(address: string): string {
  const { file, anchor } = splitAddress(address);
  const page = PAGES[file];
  if (page === undefined)
    return `# ${file}\n\n\`\`\`${file.endsWith('.cu') ? 'cuda' : 'sh'}\n${EXAMPLES[file] ?? ''}\`\`\``;
  if (addressOfFinding(anchor) !== address) return page;
  const text = sectionsOf(page).find((section) => section.anchor === anchor)?.text ?? '';
  return `# ${anchor}\n\n${text}\n\n---\n\nMore: [${titleOf(page)}](../${file})`;
}

const partsFor = (file: string): Components => ({
  h1: 'h1',
  h2: 'h2',
  ...(file === 'glossary.md' && { dfn: ({ children }) => children }),
  a({ href = '', children }) {
    const address = followLink(file, href);
    const target = address && splitAddress(address).file;
    if (!target || !(target in PAGES || target in EXAMPLES))
      return <WebLink href={href}>{children}</WebLink>;
    return (
      <a
        href={address}
        onClick={(event) => {
          event.preventDefault();
          openManual(address);
        }}
      >
        {children}
      </a>
    );
  },
  img: ({ src = '', alt }) => <img src={PICTURES[followLink(file, src) ?? '']} alt={alt} />,
  pre({ children }) {
    const { props } = children as ReactElement<{ className?: string; children: string }>;
    const language = props.className?.replace('language-', '') ?? 'text';
    return <CodeBlock language={language} text={props.children} />;
  },
});

const Text = memo(function Text({ address }: { address: string }) {
  return (
    <Markdown
      text={markdownAt(address)}
      everyday={/^(student|findings)/.test(address)}
      parts={partsFor(splitAddress(address).file)}
      plugins={[[rehypeSlug, { prefix: ID_PREFIX }]]}
    />
  );
});

export function ManualPage() {
  const { address, scrolled } = useManual((state) => state.visit);
  const article = useRef<HTMLElement>(null);
  const isFresh = scrolled === undefined;

  useLayoutEffect(() => {
    // The dialog around it has no size until it has opened.
    const frame = requestAnimationFrame(() => {
      const { scrolled: wanted } = useManual.getState().visit;
      const heading = document.getElementById(ID_PREFIX + splitAddress(address).anchor);
      if (wanted === undefined && heading && heading.tagName !== 'H1') heading.scrollIntoView();
      else article.current?.scrollTo(0, wanted ?? 0);
    });
    return () => cancelAnimationFrame(frame);
  }, [address, isFresh]);

  // The link that had the focus is gone, and the arrow keys should scroll.
  useLayoutEffect(() => {
    if (!document.activeElement?.closest('nav')) article.current?.focus();
  }, [address]);

  return (
    <article
      className="prose manual-page"
      ref={article}
      tabIndex={0}
      aria-label="Page"
      data-first
      onScroll={({ currentTarget }) => noteScrolling(currentTarget.scrollTop)}
    >
      <Text address={address} />
    </article>
  );
}
