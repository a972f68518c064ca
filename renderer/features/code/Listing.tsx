import { isolateHistory } from '@codemirror/commands';
import { setDiagnostics } from '@codemirror/lint';
import { EditorState, type StateEffect, type Text } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { useEffect, useEffectEvent, useLayoutEffect, useRef, type KeyboardEvent } from 'react';
import type { Diagnostic } from '#common/compiling/messages';
import { editing } from './editing';
import { lineMarks, setMarks, type Marks } from './line-marks';
import { cudaLook } from './look';
import './code.css';

interface Props {
  text: string;
  label: string;
  /** Makes it an editor. Its undo history, cursor and scrolling come back with the same `id`. */
  editor?: { id: string; onChange: (text: string) => void };
  /** Without them, the marks stay on their words while the user types. */
  diagnostics?: Diagnostic[];
  /** What a replay has to say of its lines. */
  marks?: Marks;
  /** Each new one of these brings its line into view, unless the user is typing. */
  reveal?: { line: number };
}

const ROOM_FOR_NOTES = 140;

const closedEditors = new Map<string, { state: EditorState; scrollTo: StateEffect<unknown> }>();

/** Marks the word at the column, or else the whole line. */
function spanOf(doc: Text, { line = 1, column }: Diagnostic): { from: number; to: number } {
  const { from, to, text } = doc.line(Math.min(line, doc.lines));
  if (!column) return { from, to };
  const start = Math.min(from + column - 1, to);
  return { from: start, to: start + (/^(\w+|.?)/.exec(text.slice(column - 1))?.[0].length ?? 0) };
}

export function Listing({ text, label, editor, diagnostics, marks, reveal }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const exit = useRef<HTMLParagraphElement>(null);
  const view = useRef<EditorView>(undefined);
  const id = editor?.id;
  const changed = useEffectEvent((typed: string) => editor?.onChange(typed));
  const isMarked = marks !== undefined;
  const currentText = useEffectEvent(() => text);

  // As a layout effect it ends while the editor is still on the page, and knows how far it is scrolled.
  useLayoutEffect(() => {
    if (!host.current) return;
    // In a shadow root CodeMirror adopts its styles. Elsewhere it would inline them, which the policy forbids.
    const root = host.current.shadowRoot ?? host.current.attachShadow({ mode: 'open' });
    const extensions = [
      cudaLook,
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      id ? editing : EditorState.readOnly.of(true),
      isMarked ? lineMarks : [],
    ];
    const made = (view.current = new EditorView({
      ...((id && closedEditors.get(id)) || { doc: currentText(), extensions }),
      parent: root,
      root,
      dispatchTransactions(transactions, target) {
        target.update(transactions);
        if (transactions.some((each) => each.docChanged && !each.isUserEvent('outside')))
          changed(target.state.doc.toString());
      },
    }));
    return () => {
      if (id) closedEditors.set(id, { state: made.state, scrollTo: made.scrollSnapshot() });
      made.destroy();
    };
  }, [label, id, isMarked]);

  useEffect(() => {
    const state = view.current?.state;
    if (state && state.doc.toString() !== text)
      view.current?.dispatch({
        ...setDiagnostics(state, []),
        changes: { from: 0, to: state.doc.length, insert: text },
        userEvent: 'outside',
        annotations: isolateHistory.of('full'),
      });
  }, [text, id]);

  useEffect(() => {
    if (!view.current || !diagnostics) return;
    const { state } = view.current;
    const placed = diagnostics
      .filter(({ line }) => line)
      .map((each) => ({ ...each, ...spanOf(state.doc, each) }));
    view.current.dispatch(setDiagnostics(state, placed));
  }, [diagnostics, label, id]);

  useEffect(() => {
    if (marks) view.current?.dispatch({ effects: setMarks.of(marks) });
  }, [marks, label, id]);

  useEffect(() => {
    if (!view.current || !reveal || view.current.hasFocus) return;
    const { doc } = view.current.state;
    const { to } = doc.line(Math.min(reveal.line, doc.lines));
    view.current.dispatch({ effects: EditorView.scrollIntoView(to, { yMargin: ROOM_FOR_NOTES }) });
  }, [reveal]);

  // In an editor Tab indents, so the keyboard needs another way out.
  function leaveOnEscape(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || event.defaultPrevented || !id) return;
    event.preventDefault();
    exit.current?.focus();
  }
  function returnOnEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    view.current?.focus();
  }

  return (
    <>
      <div
        className={id ? 'listing-code' : 'listing-code read-only'}
        ref={host}
        onKeyDown={leaveOnEscape}
      />
      {id && (
        <p className="editor-exit" ref={exit} tabIndex={-1} onKeyDown={returnOnEnter}>
          <span>You have left the editor. Tab goes on, and Enter goes back.</span>
        </p>
      )}
    </>
  );
}
