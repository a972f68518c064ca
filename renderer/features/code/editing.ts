/** What makes a listing an editor. */
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching, indentOnInput } from '@codemirror/language';
import { lintGutter } from '@codemirror/lint';
import { EditorState } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { count } from '#common/base/format';
import { LONGEST_SOURCE } from '#common/model/source/own-kernel';
import { complain } from '../../stores/app';

/** The whole transaction goes, so the selection that a paste would have replaced stays too. */
const withinLimit = EditorState.transactionFilter.of((transaction) => {
  const { length } = transaction.newDoc;
  if (length <= LONGEST_SOURCE) return transaction;
  complain(
    `That would make ${count(length)} characters, and a kernel may have ${count(LONGEST_SOURCE)} at most. Your kernel is unchanged.`,
  );
  return [];
});

export const editing = [
  EditorView.contentAttributes.of({ 'aria-description': 'Tab indents. Esc leaves the editor.' }),
  lintGutter(),
  history(),
  indentOnInput(),
  bracketMatching(),
  // Ctrl+Enter runs, here as everywhere.
  keymap.of([
    ...defaultKeymap.filter(({ key }) => key !== 'Mod-Enter'),
    ...historyKeymap,
    indentWithTab,
  ]),
  withinLimit,
];
