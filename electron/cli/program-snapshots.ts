/** What `export` and `compare` do with the snapshots of checked programs. */
import { unique } from '#common/base/collections';
import { InputError } from '#common/base/errors';
import { readName } from '#common/base/params/param';
import { oneLine } from '#common/base/text';
import { writeJson } from '#common/files/json';
import type { ProgramSnapshot } from '#common/files/program-snapshot';
import { describeProgram } from '#common/model/program';
import { compareChecks } from '#common/views/programs/comparison';
import { isChecked } from '#common/views/tables/compare-gate';
import { paintStatus } from './printing/print-snapshot';
import { codeTag, colours, output, print, tell } from './printing/terminal';

const FORMATS = ['html', 'csv', 'svg', 'png', 'cu', 'warpscope'] as const;

/** `chart` names a buffer, or for `cu`, a file. */
export async function exportedProgram(
  snapshot: ProgramSnapshot,
  wanted: string,
  chart?: string,
): Promise<string | Uint8Array> {
  const format = readName(wanted, FORMATS, 'a --format for a checked program');
  const { program } = snapshot.request;
  if (format === 'warpscope') return writeJson(snapshot);
  if (format === 'cu') {
    const name = chart
      ? readName(
          chart,
          program.files.map((file) => file.name),
          'a file of this program',
        )
      : program.units[0];
    return program.files.find((file) => file.name === name)?.text ?? '';
  }
  // The chart library takes a while to load.
  const { bufferPicture, findingsCsv, programReport } =
    await import('#common/views/programs/report');
  if (format === 'html') return programReport(snapshot);
  if (format === 'csv') return findingsCsv(snapshot);
  const pictures = snapshot.runs[0].program.buffers.flatMap(
    (buffer) => bufferPicture(buffer) ?? [],
  );
  const id =
    chart &&
    pictures.length > 0 &&
    readName(chart, unique(pictures.map((each) => each.id)), 'a buffer with a heatmap');
  const picture = pictures.findLast((each) => !id || each.id === id);
  if (!picture) throw new InputError('This snapshot has no heatmap: no launch used a buffer.');
  const svg = (await import('#common/views/exports/pictures')).svgWith(picture, [
    describeProgram(program),
  ]).text;
  return format === 'svg' ? svg : (await import('./png')).pngOf(svg);
}

/** Answers with the exit status. */
export function compareProgramSnapshots(
  baseline: ProgramSnapshot,
  subject: ProgramSnapshot,
  { json, out, conditions }: { json?: boolean; out?: string; conditions: string[] },
): number {
  if (out || conditions.includes('slower'))
    throw new InputError(
      `${out ? '--out' : '--fail-on slower'} is for experiments: a program's replay has no times to compare.`,
    );
  const comparison = compareChecks(baseline, subject);
  const { status, gone, added, printsTheSame, isWrong } = comparison;
  if (json) {
    output(writeJson(comparison));
  } else {
    print(
      `It was ${paintStatus(status.baseline)}, and is ${paintStatus(status.subject)}. It prints ${printsTheSame ? 'the same' : 'something else'}.`,
    );
    for (const [mark, findings] of [
      [colours.green('Gone:'), gone],
      [colours.red('New:'), added],
    ] as const)
      for (const { message, code } of findings)
        print(`${mark} ${oneLine(message)} ${codeTag(code)}`);
  }
  const fails = isWrong && conditions.includes('wrong');
  if (fails) tell(`--fail-on wrong: ${oneLine(describeProgram(subject.request.program))}`);
  else if (conditions.includes('wrong') && !isChecked(subject.runs[0]))
    throw new InputError(`--fail-on wrong cannot be checked. The program is ${status.subject}.`);
  return Number(fails);
}
