/** How findings and costs look in the editor. */
import { EditorView } from '@codemirror/view';

export const marksLook = EditorView.theme({
  // The rest of a long line is indented, so as not to pass for a line of its own.
  '.cm-content .cm-line': { paddingLeft: 'calc(6px + 6ch)', textIndent: '-6ch' },
  '.cm-plain': { '--tone': 'var(--accent)', background: 'var(--accent-wash)' },
  '.cm-advice': { '--tone': 'var(--warn)', background: 'var(--warn-wash)' },
  '.cm-bad': { '--tone': 'var(--bad)', background: 'var(--bad-wash)' },
  '.cm-spot': { boxShadow: 'inset 3px 0 var(--accent)' },
  '.cm-spot:not(.cm-bad, .cm-advice)': { background: 'var(--accent-wash)' },
  '&.cm-stale :is(.cm-bad, .cm-advice)': { '--tone': 'var(--muted)', background: 'var(--sunken)' },
  '&.cm-stale .cm-cost': { opacity: '0.4' },
  '.cm-note': {
    display: 'flex',
    gap: '6px',
    padding: '1px 8px 4px 14px',
    font: "12px/1.4 'Inter Variable', system-ui, sans-serif",
    color: 'var(--tone)',
    cursor: 'default',
  },
  '.cm-sign': { flex: 'none', minWidth: '18px', textAlign: 'center' },
  '.cm-action': {
    padding: '0',
    font: 'inherit',
    fontWeight: '600',
    color: 'var(--accent)',
    background: 'none',
    border: '0',
    cursor: 'pointer',
    textDecoration: 'underline',
    textUnderlineOffset: '2px',
  },
  '.cm-explain': { fontWeight: '400' },
  '.cm-action + .cm-explain': { marginLeft: '4px' },
  '.cm-term': { textDecoration: 'underline dotted', textUnderlineOffset: '3px', cursor: 'help' },
  '.cm-costs': { width: '66px' },
  '.cm-cost': {
    display: 'flex',
    alignItems: 'center',
    gap: '3px',
    height: '18px',
    cursor: 'pointer',
  },
  '.cm-track': { display: 'flex', flex: 'none', width: '36px', height: '7px' },
  '.cm-needed': { minWidth: '1px', background: 'var(--muted)' },
  '.cm-excess': { background: 'var(--amber)' },
  '.cm-factor': { fontSize: '11px', color: 'var(--warn)' },
});
