import ReactMarkdown, { type Components } from 'react-markdown';
import gfm from 'remark-gfm';
import { isWebAddress } from '#common/protocol/address';

const PARTS: Components = {
  // Hovering shows where it really leads, whatever its words say.
  a: ({ href = '', children }) =>
    isWebAddress(href) ? (
      <a href={href} title={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    ) : (
      children
    ),
  // Fetching one would tell a stranger who is reading.
  img: ({ alt }) => <span className="muted">[{alt ? `Picture: ${alt}` : 'A picture'}]</span>,
  input: ({ checked }) => (checked ? '☑' : '☐'),
  h1: 'h3',
  h2: 'h3',
  pre: ({ children }) => <pre tabIndex={0}>{children}</pre>,
};

/** For anyone's text. HTML in it is shown as it was typed, and nothing is fetched. */
export const Markdown = ({ text }: { text: string }) => (
  <ReactMarkdown remarkPlugins={[gfm]} components={PARTS}>
    {text}
  </ReactMarkdown>
);
