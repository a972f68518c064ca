/** The elements that stand in the editor for a note and for a cost bar. */
import { GutterMarker, WidgetType } from '@codemirror/view';
import { sameJson } from '#common/base/collections';
import type { CostBar } from '#common/views/code/cost-bars';
import type { LineNote } from '#common/views/code/line-notes';
import { addressOfFinding } from '#common/model/finding-codes';
import { splitAtTerms } from '#common/views/manual/terms';
import { openManual } from '../../stores/manual';
import { attachTip } from '../../ui/term-tip';

function element(tag: string, className: string, ...children: (string | Node)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

const button = (className: string, label: string, onclick: () => void): HTMLElement =>
  Object.assign(element('button', className, label), { onclick });

const withTerms = (text: string): (string | Node)[] =>
  splitAtTerms(text).map(({ text: words, term }) => {
    if (!term) return words;
    const marked = element('span', 'cm-term', words);
    attachTip(marked, term);
    return marked;
  });

export class NoteWidget extends WidgetType {
  constructor(private readonly note: Note) {
    super();
  }

  override eq({ note }: NoteWidget): boolean {
    return note.show === this.note.show && sameJson(note, this.note);
  }

  toDOM(): HTMLElement {
    const { tone, end, text, code, label, show } = this.note;
    const words = element('span', '', ...withTerms(text));
    const address = code && addressOfFinding(code);
    if (label && show) words.append(' ', button('cm-action', label, show));
    if (address)
      words.append(
        ' ',
        button('cm-action cm-explain', 'Explain', () => openManual(address)),
      );
    const sign = end ? `(${end})` : { bad: '✕', advice: '!', plain: '↳' }[tone];
    return element('div', `cm-note cm-${tone}`, element('b', 'cm-sign', sign), words);
  }
}

export class BarMarker extends GutterMarker {
  constructor(private readonly bar: CostBar) {
    super();
  }

  override eq({ bar }: BarMarker): boolean {
    return sameJson(bar, this.bar);
  }

  override toDOM(): HTMLElement {
    const { share, excess, factor = '', text } = this.bar;
    const part = (className: string, length: number) => {
      const made = element('span', className);
      made.style.width = `${100 * length}%`;
      return made;
    };
    const track = element(
      'span',
      'cm-track',
      part('cm-needed', share - excess),
      part('cm-excess', excess),
    );
    return Object.assign(element('div', 'cm-cost', track, element('b', 'cm-factor', factor)), {
      title: `${text}. These are counts from a replay, not times.`,
    });
  }
}

export interface Note extends LineNote {
  /** Leads to its finding's picture, and with a `label` does so from a button. */
  show?: () => void;
  label?: string;
}
