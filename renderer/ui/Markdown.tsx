import type { ComponentProps } from 'react';
import ReactMarkdown, { type Components, type Options } from 'react-markdown';
import gfm from 'remark-gfm';
import { isWebAddress } from '#common/protocol/address';
import type { TermId } from '#common/views/manual/glossary';
import { markTerms } from './mark-terms';
import { Term } from './Term';
import './prose.css';

/** Hovering shows where it really leads, whatever its words say. Any other address is only its words. */
export const WebLink = ({ href = '', children }: ComponentProps<'a'>) =>
  isWebAddress(href) ? (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  ) : (
    children
  );

const PARTS: Components = {
  a: WebLink,
  // Fetching one would tell a stranger who is reading.
  img: ({ alt }) => <span className="muted">[{alt ? `Picture: ${alt}` : 'A picture'}]</span>,
  input: ({ checked }) => (checked ? '☑' : '☐'),
  dfn: ({ title, children }) => <Term of={title as TermId}>{children}</Term>,
  h1: 'h3',
  h2: 'h3',
  pre: ({ children }) => <pre tabIndex={0}>{children}</pre>,
};

interface Props {
  text: string;
  /** Also explains words such as "thread" and "block". */
  everyday?: boolean;
  /** For Warpscope's own text, which may do more. */
  parts?: Components;
  plugins?: Options['rehypePlugins'];
}

/** For anyone's text. HTML in it is shown as it was typed, nothing is fetched, and terms explain themselves. */
export const Markdown = ({ text, everyday = false, parts, plugins }: Props) => (
  <ReactMarkdown
    remarkPlugins={[gfm]}
    rehypePlugins={[...(plugins ?? []), markTerms(everyday)]}
    components={{ ...PARTS, ...parts }}
  >
    {text}
  </ReactMarkdown>
);
