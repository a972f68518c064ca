/** What a run says of its kernel's lines, moved to where those lines are in the text on show. */
import { useMemo } from 'react';
import { costBarsOf } from '#common/views/code/cost-bars';
import { followLines, movedBy } from '#common/views/code/follow-lines';
import { hasThreads, nameThreads } from '#common/views/code/kernel-pictures';
import { notesOf, type LineNote } from '#common/views/code/line-notes';
import { chooseWarp } from '#common/views/code/warp-choice';
import {
  followCursor,
  hasWarpAt,
  showFinding,
  showWarpAt,
  type Explained,
} from '../../app/line-links';
import { useWorkspace } from '../../stores/results';
import { useKernelChoice } from '../warp/explained';
import { NO_MARKS, type Marks } from './line-marks';
import { type Note } from './mark-widgets';

function withAction(note: LineNote, explained: Explained): Note {
  const finding = explained.run.findings[note.finding ?? -1];
  if (!finding) return note;
  const label = hasThreads(finding)
    ? `Show ${nameThreads(finding)}`
    : hasWarpAt(explained.run, note.line)
      ? 'Show the warp'
      : undefined;
  return { ...note, label, show: () => showFinding(explained, finding) };
}

export function useMarks(
  explained: Explained | undefined,
  text: string,
  areControlsChanged = false,
): { marks: Marks; reveal?: { line: number } } {
  const { tab, pointed: lastPointed } = useWorkspace();
  const choice = useKernelChoice(explained);
  const stale = areControlsChanged || explained?.source !== text;
  const pointed = lastPointed?.run === explained?.run ? lastPointed : undefined;
  const warpLine =
    explained && tab === 'warp' && choice?.finding === undefined
      ? chooseWarp(explained.run, choice)?.site.line
      : undefined;

  const marks = useMemo((): Marks => {
    if (!explained) return NO_MARKS;
    const { run, source } = explained;
    const [forward, back] = [followLines(source, text), followLines(text, source)];
    const atOldLine = (act: typeof showWarpAt) => (line: number) => {
      const old = back(line);
      if (old) act(explained, old);
    };
    const notes = notesOf(run).map((note) => withAction(note, explained));
    if (pointed?.text) notes.push({ line: pointed.line, tone: 'plain', text: pointed.text });
    const spot = pointed?.text ? pointed.line : warpLine;
    return {
      notes: movedBy(forward, notes),
      bars: movedBy(forward, costBarsOf(run.costs)),
      spot: spot && forward(spot),
      stale,
      onBar: atOldLine(showWarpAt),
      onCursor: atOldLine(followCursor),
    };
  }, [explained, text, stale, pointed, warpLine]);

  const reveal = useMemo(() => {
    const wanted = explained && (pointed?.line ?? warpLine ?? notesOf(explained.run)[0]?.line);
    const line = explained && wanted && followLines(explained.source, text)(wanted);
    return line ? { line } : undefined;
  }, [explained, text, pointed, warpLine]);
  return { marks, reveal };
}
