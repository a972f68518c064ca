/** Findings under their lines, and a cost bar beside each, in the editor. */
import { RangeSet, StateEffect, StateField, type Range, type Text } from '@codemirror/state';
import {
  Decoration,
  EditorView,
  gutter,
  type DecorationSet,
  type GutterMarker,
} from '@codemirror/view';
import type { CostBar } from '#common/views/code/cost-bars';
import { marksLook } from './marks-look';
import { BarMarker, NoteWidget, type Note } from './mark-widgets';

export interface Marks {
  notes: Note[];
  bars: CostBar[];
  /** The line that the picture is about. */
  spot?: number;
  /** The kernel or the controls have changed since these were found. */
  stale: boolean;
  onBar?: (line: number) => void;
  onCursor?: (line: number) => void;
}

export const NO_MARKS: Marks = { notes: [], bars: [], stale: false };

export const setMarks = StateEffect.define<Marks>();

interface Placed {
  marks: Marks;
  decorations: DecorationSet;
  bars: RangeSet<GutterMarker>;
}

/**
 * A note stands before the next line, if there is one. When CodeMirror reads typing back from the
 * page, it loses a line break that comes after a block widget.
 */
function underItsLine(note: Note, doc: Text): Range<Decoration> {
  const isLast = note.line === doc.lines;
  return Decoration.widget({
    widget: new NoteWidget(note),
    block: true,
    side: isLast ? 1 : -1,
  }).range(isLast ? doc.length : doc.line(note.line + 1).from);
}

function place(marks: Marks, doc: Text): Placed {
  const inText = <Mark extends { line: number }>(all: Mark[]) =>
    all.filter(({ line }) => line <= doc.lines);
  const tint = (line: number, name: string) =>
    Decoration.line({ class: `cm-${name}` }).range(doc.line(line).from);
  const decorations = [
    ...inText(marks.notes).flatMap((note) => [tint(note.line, note.tone), underItsLine(note, doc)]),
    ...inText(marks.spot ? [{ line: marks.spot }] : []).map(({ line }) => tint(line, 'spot')),
  ];
  const bars = inText(marks.bars).map((bar) => new BarMarker(bar).range(doc.line(bar.line).from));
  return { marks, decorations: Decoration.set(decorations, true), bars: RangeSet.of(bars, true) };
}

const placed = StateField.define<Placed>({
  create: ({ doc }) => place(NO_MARKS, doc),
  update({ marks, decorations, bars }, { effects, changes, newDoc }) {
    const fresh = effects.findLast((effect) => effect.is(setMarks));
    return fresh
      ? place(fresh.value, newDoc)
      : { marks, decorations: decorations.map(changes), bars: bars.map(changes) };
  },
  provide: (field) => [
    EditorView.decorations.from(field, ({ decorations }) => decorations),
    EditorView.editorAttributes.from(field, ({ marks }) => ({
      class: marks.stale ? 'cm-stale' : '',
    })),
  ],
});

const costs = gutter({
  class: 'cm-costs',
  side: 'after',
  markers: ({ state }) => state.field(placed).bars,
  domEventHandlers: {
    click({ state }, { from }) {
      state.field(placed).marks.onBar?.(state.doc.lineAt(from).number);
      return true;
    },
  },
});

/** Typing moves the cursor too, but is no wish to look elsewhere. */
const cursor = EditorView.updateListener.of(({ state, transactions }) => {
  if (transactions.some((each) => each.isUserEvent('select')))
    state.field(placed).marks.onCursor?.(state.doc.lineAt(state.selection.main.head).number);
});

export const lineMarks = [placed, costs, cursor, marksLook, EditorView.lineWrapping];
