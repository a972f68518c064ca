/** The card with a term's meaning. It is no component, since the editor's notes have terms too. */
import { autoUpdate, computePosition, flip, offset, shift } from '@floating-ui/dom';
import { GLOSSARY, type TermId } from '#common/views/manual/glossary';
import './term.css';

/** A pointer that only passes over a term opens nothing. */
const POINTER_DELAY_MS = 180;
const PLACING = {
  strategy: 'fixed' as const,
  placement: 'bottom-start' as const,
  middleware: [offset(6), flip(), shift({ padding: 8 })],
};

let shown: { words: HTMLElement; remove(): void } | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

function hide(): void {
  clearTimeout(timer);
  shown?.remove();
  shown = undefined;
}

/** That Esc must not also close a dialog or cancel a run. */
function hideOnEscape(event: KeyboardEvent): void {
  if (event.key !== 'Escape') return;
  event.preventDefault();
  hide();
}

function cardOf(term: TermId): HTMLElement {
  const { title, meaning } = GLOSSARY[term];
  const card = Object.assign(document.createElement('div'), { className: 'term-tip' });
  card.setAttribute('role', 'tooltip');
  card.append(Object.assign(document.createElement('b'), { textContent: title }), meaning);
  return card;
}

function show(words: HTMLElement, term: TermId): void {
  hide();
  if (!words.isConnected) return;
  const card = cardOf(term);
  // Nothing outside a modal dialog can lie over it.
  (words.closest('dialog') ?? document.body).append(card);
  const stopFollowing = autoUpdate(words, card, () => {
    if (!words.isConnected) return hide();
    void computePosition(words, card, PLACING).then(({ x, y }) =>
      Object.assign(card.style, { left: `${x}px`, top: `${y}px` }),
    );
  });
  addEventListener('keydown', hideOnEscape, true);
  shown = {
    words,
    remove() {
      stopFollowing();
      removeEventListener('keydown', hideOnEscape, true);
      card.remove();
    },
  };
}

/** Has the words explain themselves to the pointer, the keyboard and a screen reader. */
export function attachTip(words: HTMLElement, term: TermId): () => void {
  const hideOwn = () => shown?.words === words && hide();
  words.setAttribute('aria-description', GLOSSARY[term].meaning);
  // It takes a move, since a finding may come up under a pointer that is at rest.
  words.onpointermove = () => {
    clearTimeout(timer);
    if (shown?.words !== words) timer = setTimeout(() => show(words, term), POINTER_DELAY_MS);
  };
  words.onpointerleave = hide;
  words.onfocus = () => show(words, term);
  words.onblur = hideOwn;
  return () => void hideOwn();
}
