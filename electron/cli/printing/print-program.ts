import { oneLine, withoutControls } from '#common/base/text';
import type { ProgramSnapshot } from '#common/files/program-snapshot';
import { describeProgram } from '#common/model/program';
import type { ProgramStory } from '#common/model/program-run';
import {
  caveats,
  launchRows,
  launchText,
  placeText,
  sourceOf,
  stepText,
  verdictText,
} from '#common/views/programs/words';
import { markedLines } from './marked-lines';
import { MARKS, paintStatus } from './print-snapshot';
import { codeTag, colours, indented, print, table } from './terminal';
import { printExplainHint } from './explain-hint';

function printOutput(heading: string, text: string): void {
  if (text) print(`\n${colours.dim(heading)}\n${indented(withoutControls(text).trimEnd())}`);
}

function printLaunches(story: ProgramStory): void {
  const rows = launchRows(story).map(({ launch, times, onGpu }) => [
    oneLine(placeText(launch)),
    oneLine(launchText(launch)),
    times,
    paintStatus(launch.status),
    onGpu,
  ]);
  const headings = ['Line', 'Launch', 'Times', 'Status', story.onGpu ? 'On the GPU' : ''];
  if (rows.length > 0) print(`\n${table(rows, headings, [true, false, true, false, true])}`);
}

function printTimeline(story: ProgramStory): void {
  const rows = story.timeline.map((step) => [placeText(step), stepText(story, step)].map(oneLine));
  if (rows.length > 0) print(`\n${table(rows, ['Line', 'Step'], [true])}`);
}

/** The verdict comes last, since a program's output may be long. */
export function printProgram(snapshot: ProgramSnapshot, withTimeline = false): void {
  const {
    request,
    runs: [run],
    machine,
  } = snapshot;
  const { program: story } = run;
  const where = `on the emulator${story.onGpu && machine.gpu ? `, and on the ${machine.gpu.name}` : ''}`;
  print(
    `${colours.bold(oneLine(describeProgram(request.program)))} ${colours.dim(oneLine(where))}`,
  );
  printOutput('It printed:', story.stdout);
  printOutput('On standard error:', story.stderr);
  if (story.onGpu?.stdout !== story.stdout)
    printOutput('On the GPU it printed:', story.onGpu?.stdout ?? '');
  for (const caveat of caveats(story)) print(colours.dim(oneLine(caveat)));
  if (withTimeline) printTimeline(story);
  printLaunches(story);
  for (const [index, finding] of run.findings.entries()) {
    const { severity, file, message, code } = finding;
    print(
      `\n${MARKS[severity]} ${file ? `${oneLine(file)}: ` : ''}${withoutControls(message)} ${codeTag(code)}`,
    );
    const launch = story.launches.find(({ findings }) => findings.includes(index));
    for (const line of markedLines(sourceOf(snapshot, finding), finding, launch)) print(line);
  }
  printExplainHint(run.findings);
  print(`\n${paintStatus(run.status)}: ${verdictText(run)}.`);
}
