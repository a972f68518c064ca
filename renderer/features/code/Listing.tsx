import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching, indentOnInput } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorState, type Extension, type Text } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { useEffect, useEffectEvent, useRef } from 'react';
import type { Diagnostic } from '#common/kernels/compilation';
import { LONGEST_SOURCE } from '#common/kernels/source';
import { cudaLook } from './look';
import './code.css';

interface Props {
  text: string;
  label: string;
  /** Makes it an editor. */
  onChange?: (text: string) => void;
  diagnostics?: Diagnostic[];
}

const editing = (onChange: (text: string) => void): Extension => [
  history(),
  indentOnInput(),
  bracketMatching(),
  // Ctrl+Enter runs, here as everywhere.
  keymap.of([
    ...defaultKeymap.filter(({ key }) => key !== 'Mod-Enter'),
    ...historyKeymap,
    indentWithTab,
  ]),
  EditorState.changeFilter.of(({ newDoc }) => newDoc.length <= LONGEST_SOURCE),
  EditorView.updateListener.of(({ docChanged, state, transactions }) => {
    if (docChanged && !transactions.some((each) => each.isUserEvent('outside')))
      onChange(state.doc.toString());
  }),
];

/** Marks the word at the column, or else the whole line. */
function spanOf(doc: Text, { line = 1, column }: Diagnostic): { from: number; to: number } {
  const { from, to, text } = doc.line(Math.min(line, doc.lines));
  if (!column) return { from, to };
  const start = Math.min(from + column - 1, to);
  return { from: start, to: start + (/^(\w+|.?)/.exec(text.slice(column - 1))?.[0].length ?? 0) };
}

export function Listing({ text, label, onChange, diagnostics }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const editable = onChange !== undefined;
  const changed = useEffectEvent((typed: string) => onChange?.(typed));
  const currentText = useEffectEvent(() => text);

  useEffect(() => {
    if (!host.current) return;
    // In a shadow root CodeMirror adopts its styles. Elsewhere it would inline them, which the policy forbids.
    const root = host.current.shadowRoot ?? host.current.attachShadow({ mode: 'open' });
    const extensions = [
      cudaLook,
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      editable ? [lintGutter(), editing((typed) => changed(typed))] : EditorState.readOnly.of(true),
    ];
    const made = (view.current = new EditorView({
      doc: currentText(),
      extensions,
      parent: root,
      root,
    }));
    return () => made.destroy();
  }, [label, editable]);

  useEffect(() => {
    const doc = view.current?.state.doc;
    if (doc && doc.toString() !== text)
      view.current?.dispatch({
        changes: { from: 0, to: doc.length, insert: text },
        userEvent: 'outside',
      });
  }, [text]);

  useEffect(() => {
    if (!view.current || !diagnostics) return;
    const { state } = view.current;
    const placed = diagnostics
      .filter(({ line }) => line)
      .map((each) => ({ ...each, ...spanOf(state.doc, each) }));
    view.current.dispatch(setDiagnostics(state, placed));
  }, [diagnostics, label, editable]);

  return <div className="listing-code" ref={host} />;
}
