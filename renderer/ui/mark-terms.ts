import type { Element, ElementContent, Root } from 'hast';
import type { TermId } from '#common/views/manual/glossary';
import { splitAtTerms } from '#common/views/manual/terms';

const LEFT_PLAIN = /^(a|code|h\d|th)$/;

/** A rehype plug-in. Under each main heading, the first use of a term becomes `<dfn title="its id">`. */
export const markTerms = (everyday: boolean) => () => (root: Root) => {
  const seen = new Set<TermId>();
  const marked = (value: string): ElementContent[] =>
    splitAtTerms(value, { everyday, seen }).map(({ text, term }) => {
      const words = { type: 'text', value: text } as const;
      return term
        ? { type: 'element', tagName: 'dfn', properties: { title: term }, children: [words] }
        : words;
    });
  function visit(element: Element): Element {
    if (element.tagName === 'h2') seen.clear();
    if (!LEFT_PLAIN.test(element.tagName))
      element.children = element.children.flatMap((child) =>
        child.type === 'text'
          ? marked(child.value)
          : child.type === 'element'
            ? visit(child)
            : child,
      );
    return element;
  }
  for (const child of root.children) if (child.type === 'element') visit(child);
};
