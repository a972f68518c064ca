/** What a check says of one file's lines, moved to where those lines are in the text on show. */
import { useMemo } from 'react';
import type { ProgramSnapshot } from '#common/files/program-snapshot';
import { costBarsOf } from '#common/views/code/cost-bars';
import { followLines, movedBy } from '#common/views/code/follow-lines';
import { hasThreads, nameThreads } from '#common/views/code/kernel-pictures';
import type { LineNote } from '#common/views/code/line-notes';
import { chooseWarp } from '#common/views/code/warp-choice';
import {
  chooseLaunch,
  inFile,
  launchWithFinding,
  notesIn,
  replayOf,
} from '#common/views/programs/launches';
import { sourceOf } from '#common/views/programs/words';
import { hasWarpAt, showFinding, showWarpAt } from '../../app/programs/line-links';
import { programWorkspaceOf, useProgramWorkspace } from '../../stores/programs';
import { NO_MARKS, type Marks } from '../code/line-marks';
import type { Note } from '../code/mark-widgets';

function withAction(note: LineNote, snapshot: ProgramSnapshot, file: string): Note {
  const { finding: index = -1 } = note;
  const [finding, launch] = [
    snapshot.runs[0].findings[index],
    launchWithFinding(snapshot.runs[0], index),
  ];
  if (!finding) return note;
  const ofWarp =
    launch && hasWarpAt(snapshot, launch, file, note.line) ? 'Show the warp' : undefined;
  const label = launch && hasThreads(finding) ? `Show ${nameThreads(finding)}` : ofWarp;
  return { ...note, label, show: () => showFinding(snapshot, index) };
}

export function useProgramMarks(
  file: string,
  text: string,
): { marks: Marks; reveal?: { line: number } } {
  const { check, tab, pointed, launch: wanted, inKernel } = useProgramWorkspace();
  const snapshot = check?.snapshot;
  // The bars are of the launch on show, and otherwise of all launches together.
  const launch =
    snapshot && (tab === 'launch' || tab === 'warp')
      ? chooseLaunch(snapshot.runs[0], wanted)
      : undefined;
  const replay =
    snapshot && launch && tab === 'warp' ? replayOf(snapshot, launch, file) : undefined;
  const warpLine =
    replay?.file === file && inKernel?.finding === undefined
      ? chooseWarp(replay, inKernel)?.site.line
      : undefined;
  const spot = pointed?.line ?? warpLine;

  const marks = useMemo((): Marks => {
    if (!snapshot) return NO_MARKS;
    const source = sourceOf(snapshot, { file });
    const [forward, back] = [followLines(source, text), followLines(text, source)];
    const showWarp = (line: number) => showWarpAt(snapshot, file, back(line) ?? 0);
    return {
      notes: movedBy(
        forward,
        notesIn(snapshot, file).map((note) => withAction(note, snapshot, file)),
      ),
      bars: movedBy(
        forward,
        costBarsOf(inFile(snapshot, file, (launch ?? snapshot.runs[0]).costs)),
      ),
      spot: spot && forward(spot),
      stale: source !== text,
      onBar: showWarp,
      onCursor: (line) => programWorkspaceOf().tab === 'warp' && showWarp(line),
    };
  }, [snapshot, file, text, launch, spot]);

  // Pointing at the same line again brings it back into view.
  const reveal = useMemo(() => {
    const old = snapshot && (pointed?.line ?? warpLine ?? notesIn(snapshot, file)[0]?.line);
    const line = snapshot && old && followLines(sourceOf(snapshot, { file }), text)(old);
    return line ? { line } : undefined;
  }, [snapshot, file, text, pointed, warpLine]);
  return { marks, reveal };
}
