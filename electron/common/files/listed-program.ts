/** A program in the window's list, and how that becomes the program that is checked. */
import { split } from 'shlex';
import { z } from 'zod';
import { InputError } from '../base/errors';
import {
  checkOptionsSchema,
  programSchema,
  type Program,
  type ProgramFile,
} from '../model/program';
import { LONGEST_SOURCE } from '../model/source/own-kernel';
import { functionIn } from '../model/source/syntax';
import { originSchema } from './origin';

const typed = z.string().max(LONGEST_SOURCE);

export const listedProgramSchema = z
  .object({
    /** It is read from there, and follows what an editor saves. */
    origin: originSchema,
    /** Without an origin: its text as it came. What was typed over that is among the drafts. */
    program: programSchema,
    /** It came in a snapshot, and gives way to the next such unless the user has worked on it. */
    isVisiting: z.boolean(),
    /** The user has run it before. */
    hasRun: z.boolean(),
    /** Where several of its files have a `main`, the one to use. */
    main: z.string(),
    /** As they would be typed in a shell. */
    args: typed,
    defines: typed,
    input: typed,
    budgetSeconds: checkOptionsSchema.shape.budgetSeconds,
  })
  .partial()
  .extend({ name: z.string() });
export type ListedProgram = z.infer<typeof listedProgramSchema>;

/** No `ProblemKey` has a slash. */
export const draftKey = (id: string, file = ''): string => `program/${id}/${file}`;

export const hasMain = ({ text }: ProgramFile): boolean => functionIn(text, 'main') !== undefined;

/** A folder of exercises has one for each. */
export const mainsOf = ({ files, units }: Program): string[] =>
  units.filter((unit) => files.some((file) => file.name === unit && hasMain(file)));

export const withDrafts = (
  program: Program,
  id: string,
  drafts: Record<string, string>,
): Program => ({
  ...program,
  files: program.files.map(({ name, text }) => ({
    name,
    text: drafts[draftKey(id, name)] ?? text,
  })),
});

export function wordsOf(label: string, text = ''): string[] {
  try {
    return split(text);
  } catch {
    throw new InputError(`${label}: a quote is not closed, or a backslash has nothing after it.`);
  }
}

function readDefine(word: string): string {
  const define = word.replace(/^-D/, '');
  if (programSchema.shape.defines.safeParse([define]).success) return define;
  throw new InputError(`Defines: "${word}" should be NAME or NAME=value.`);
}

/** With the arguments, the defines and the `main` that the user has given it. */
export function asListed(program: Program, listed: ListedProgram): Program {
  const mains = mainsOf(program);
  const main = mains.find((each) => each === listed.main) ?? mains[0];
  const args = wordsOf('Arguments', listed.args);
  const defines = wordsOf('Defines', listed.defines)
    .filter((word) => word !== '-D')
    .map(readDefine);
  const others = program.units.filter((unit) => !mains.includes(unit));
  const unused = mains.filter((each) => each !== main);
  return {
    files: program.files.filter(({ name }) => !unused.includes(name)),
    units: main ? [main, ...others] : others,
    ...(program.includeFolders && { includeFolders: program.includeFolders }),
    ...(defines.length > 0 && { defines }),
    ...(args.length > 0 && { args }),
  };
}
