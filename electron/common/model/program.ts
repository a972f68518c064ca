/** A whole program, as it is handed over to be checked. */
import { z } from 'zod';
import { runOptionsSchema } from './request-schema';

export const MOST_PROGRAM_FILES = 256;
export const LONGEST_PROGRAM = 8 * 2 ** 20;
export const MOST_DATA_BYTES = 64 * 2 ** 20;
export const MOST_WRITTEN_FILES = 256;
/** A data file's name may start with so many of "../". */
export const MOST_FOLDERS_UP = 4;

const PART = String.raw`(?!\.\.?(?:/|$))[^/\\\x00-\x1f]{1,255}`;
const pathLike = (start: string) =>
  z
    .string()
    .max(1024)
    .regex(new RegExp(`^${start}${PART}(?:/${PART})*$`), 'should be a path such as src/main.cu');

/** It has forward slashes, and cannot lead out of the program's folder. */
const fileName = pathLike('');
const text = z.string().max(LONGEST_PROGRAM);

export const programFileSchema = z.object({ name: fileName, text });
export type ProgramFile = z.infer<typeof programFileSchema>;

export const programSchema = z.object({
  /** Its sources, and the headers of its own that they include. */
  files: z.array(programFileSchema).min(1).max(MOST_PROGRAM_FILES),
  /** The names of those that are compiled. The first one names the program. */
  units: z.array(fileName).min(1).max(MOST_PROGRAM_FILES),
  /** As -I gives them. */
  includeFolders: z
    .array(z.union([z.literal('.'), fileName]))
    .max(64)
    .optional(),
  /** As -D gives them: "N" or "N=4". */
  defines: z
    .array(
      z.string().regex(/^[A-Za-z_]\w*(?:[=(][^\0\n\r]{0,4096})?$/, 'should be NAME or NAME=value'),
    )
    .max(256)
    .optional(),
  args: z
    .array(
      z
        .string()
        .max(2 ** 16)
        .regex(/^[^\0]*$/),
    )
    .max(1024)
    .optional(),
});
export type Program = z.infer<typeof programSchema> & {
  /** Where Warpscope has added files of its own. Only these have lines in findings. */
  usersFiles?: string[];
};

export const usersFilesOf = ({ files, usersFiles }: Program): string[] =>
  usersFiles ?? files.map(({ name }) => name);

/** A file that the program finds in its working folder, or has left there. */
export const dataFileSchema = z.object({
  name: pathLike(`(?:\\.\\./){0,${MOST_FOLDERS_UP}}`),
  base64: z.string().max(2 * MOST_DATA_BYTES),
});
export type DataFile = z.infer<typeof dataFileSchema>;

export const checkOptionsSchema = runOptionsSchema.pick({ device: true, allow: true }).extend({
  /** The longest that the program may run, once it is built. */
  budgetSeconds: runOptionsSchema.shape.budgetSeconds,
  /** The user has asked for it to run. Without this it is not even compiled. */
  trustProgram: z.boolean().optional(),
  /** It is built and run inside the system's sandbox, where there is one. */
  sandbox: z.boolean().optional(),
});
export type CheckOptions = z.infer<typeof checkOptionsSchema>;

export const DEFAULT_CHECK_OPTIONS: CheckOptions = { device: 'auto', budgetSeconds: 30 };

/** A snapshot keeps the program, but not what it was given to read. */
export const checkJobSchema = z.object({
  program: programSchema,
  data: z.array(dataFileSchema).max(4096).optional(),
  /** Its standard input. */
  inputBase64: dataFileSchema.shape.base64.optional(),
  options: checkOptionsSchema,
});
export type CheckJob = z.infer<typeof checkJobSchema>;

/** Whether a file of this name is compiled, as opposed to included or read. */
export const isUnit = (name: string): boolean => /\.(?:cu|cpp|cc|cxx|c)$/i.test(name);
export const isHeader = (name: string): boolean => /\.(?:cuh|h|hh|hpp|hxx|inl|inc)$/i.test(name);

export const describeProgram = ({ units, args = [] }: Program): string =>
  [units.join(', '), ...args].join(' ');
