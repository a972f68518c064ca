import { useCallback, type ReactNode } from 'react';
import type { TermId } from '#common/views/manual/glossary';
import { splitAtTerms, termCalled } from '#common/views/manual/terms';
import { attachTip } from './term-tip';

interface TermProps {
  of: TermId;
  /** In a label, whose field is the stop for the Tab key. */
  inLabel?: boolean;
  children: ReactNode;
}

/** Words that show their meaning from the glossary when pointed at or tabbed to. */
export function Term({ of, inLabel, children }: TermProps) {
  const attach = useCallback((words: HTMLSpanElement) => attachTip(words, of), [of]);
  return (
    <span className="term" tabIndex={inLabel ? undefined : 0} ref={attach}>
      {children}
    </span>
  );
}

/** A text in which the first use of each term is a `Term`. `everyday` adds "thread", "block" and such. */
export const WithTerms = ({ text, everyday }: { text: string; everyday?: boolean }) =>
  splitAtTerms(text, { everyday }).map(({ text: words, term }) =>
    term ? (
      <Term key={term} of={term}>
        {words}
      </Term>
    ) : (
      words
    ),
  );

/** The label of a field, which explains itself if it is a term. */
export function TermLabel({ text }: { text: string }) {
  const term = termCalled(text);
  return term ? (
    <Term of={term} inLabel>
      {text}
    </Term>
  ) : (
    text
  );
}
