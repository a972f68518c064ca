/** How CUDA looks in the editor. */
import { cpp } from '@codemirror/lang-cpp';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import {
  Decoration,
  EditorView,
  lineNumbers,
  MatchDecorator,
  ViewPlugin,
  type DecorationSet,
  type ViewUpdate,
} from '@codemirror/view';
import { tags } from '@lezer/highlight';

const colours = HighlightStyle.define([
  { tag: tags.comment, color: 'var(--good)' },
  {
    tag: [tags.keyword, tags.processingInstruction, tags.standard(tags.typeName)],
    color: 'var(--keyword)',
  },
  { tag: [tags.number, tags.string, tags.bool], color: 'var(--warn)' },
]);

const look = EditorView.theme({
  '&': { height: '100%', fontSize: 'var(--code-size, 12px)' },
  '.cm-scroller': {
    fontFamily: 'var(--mono)',
    fontVariantLigatures: 'none',
    lineHeight: '1.55',
    scrollbarWidth: 'thin',
  },
  // The page's own rules for scrollbars do not reach into the editor's shadow root.
  '.cm-scroller::-webkit-scrollbar': { width: '10px', height: '10px' },
  '.cm-scroller::-webkit-scrollbar-thumb': {
    background: 'var(--edge) padding-box',
    border: '3px solid transparent',
    borderRadius: '5px',
  },
  '.cm-scroller::-webkit-scrollbar-corner': { background: 'transparent' },
  '.cm-gutters': {
    color: 'var(--muted)',
    background: 'var(--panel)',
    border: 'none',
    paddingInline: '6px',
  },
  '&.cm-focused': { outline: 'none' },
  '.cm-content': { caretColor: 'var(--text)' },
  '.cm-tooltip': {
    color: 'var(--text)',
    background: 'var(--surface)',
    border: '1px solid var(--edge)',
  },
  '.cm-cuda': { color: 'var(--accent)', fontWeight: '600' },
});

/** C++'s grammar does not know CUDA's own words. */
const cudaWords = new MatchDecorator({
  regexp: /\b(__[a-z_]+|threadIdx|blockIdx|blockDim|gridDim|atomicAdd|WS_ANYWHERE)\b/g,
  decoration: Decoration.mark({ class: 'cm-cuda' }),
});
const cuda = ViewPlugin.define(
  (view) => {
    const plugin: { words: DecorationSet; update(change: ViewUpdate): void } = {
      words: cudaWords.createDeco(view),
      update: (change) => void (plugin.words = cudaWords.updateDeco(change, plugin.words)),
    };
    return plugin;
  },
  { decorations: ({ words }) => words },
);

export const cudaLook = [cpp(), syntaxHighlighting(colours), cuda, lineNumbers(), look];
