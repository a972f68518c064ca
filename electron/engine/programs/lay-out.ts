import { readFileSync } from 'node:fs';
import path from 'node:path';
import { HEADER_ALIASES, OUR_FILES } from '#common/compiling/programs/flags';
import { forClang } from '#common/compiling/programs/source-text';
import type { Program, ProgramFile } from '#common/model/program';
import type { Scratch } from './scratch';
import { SOURCE_FOLDER } from './tool';

/** The app's build packs these from native/emulator. */
const packed = (name: string): [string, string][] =>
  Object.entries(
    JSON.parse(readFileSync(path.join(__dirname, name), 'utf8')) as Record<string, string>,
  );

/** Writes a program's files, and ours beside them. Answers with the program's as they were written. */
export function layOutProgram(scratch: Scratch, program: Program): ProgramFile[] {
  const write = (name: string, text: string) => scratch.write(path.join(SOURCE_FOLDER, name), text);
  for (const [name, text] of packed('cuda-headers.json'))
    write(`${OUR_FILES}/include/${name}`, text);
  for (const [name, text] of packed('program-runtime.json'))
    write(`${OUR_FILES}/runtime/${name}`, text);
  for (const [name, text] of packed('core-headers.json'))
    write(`${OUR_FILES}/include/core/${name}`, text);
  for (const name of HEADER_ALIASES)
    write(`${OUR_FILES}/runtime/include/${name}`, '#include <cuda_runtime.h>\n');
  const files = program.files.map(({ name, text }) => ({ name, text: forClang(text) }));
  for (const { name, text } of files) write(name, text);
  return files;
}
