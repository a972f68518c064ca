/** From the logs of clang and the linker to findings. What cannot work here takes one sentence. */
import { unique } from '../../base/collections';
import { list } from '../../base/format';
import { cppToolsCommand } from '../../base/install-commands';
import type { ProgramRun } from '../../model/program-run';
import type { Finding } from '../../model/run';
import { plainPath } from '../ir/places';
import { CLANG_HEADING } from '../messages';
import { unsupportedAmong } from '../unsupported';
import { slipsIn } from '../ir/slips';
import { hintFor } from '../plain-words';
import type { FindingCode } from '../../model/finding-codes';

export type BuildFailure = Pick<ProgramRun, 'status' | 'findings'>;

const MOST_ERRORS = 10;
const SAYS_NOTHING_NEW = /^(?:too many errors|cannot find suitable getter)/;
const ONLY_ON_GPU = 'Only a GPU can run this program.';

const LIBRARIES: [RegExp, string][] = [
  [/^thrust\//, 'Thrust'],
  [/^cub\//, 'CUB'],
  [/^cublas/, 'cuBLAS'],
  [/^cufft/, 'cuFFT'],
  [/^cudnn/, 'cuDNN'],
  [/^cusparse/, 'cuSPARSE'],
  [/^cusolver/, 'cuSOLVER'],
  [/^nccl/, 'NCCL'],
  [/^npp/, 'NPP'],
];
const WINDOWS_HEADER =
  /^(?:windows|conio|tchar|io|direct|intrin|crtdbg|winsock2?|atl\w+|afx\w*)\.h$/i;
const NEEDS_LINKING = /^(?:mpi\.h|omp\.h|opencv2?\/|GL\/|GLFW\/|SDL2?\/|torch\/)/;
const STANDARD_HEADER = /^(?:assert\.h|errno\.h|math\.h|std\w+\.h|cmath|cstdlib|new|features\.h)$/;
/** The families of CUDA's functions that our runtime lacks. Any other unknown name is a slip. */
const OTHER_API =
  /^(?:cuda(?:Graph|Array|Malloc(?:Array|3D|Mipmapped)|FreeArray|Memcpy(?:3D|Peer|2D(?:To|From)Array|(?:To|From)Array)|Extent|PitchedPtr|Channel|(?:Create|Destroy|Bind|Unbind)(?:Texture|Surface|Channel)|Texture|Resource|Ipc|MemPool|MemRange|Stream(?:Begin|End)Capture|DeviceEnablePeer|LaunchConfig|LaunchKernelEx|Graphics)|cu(?:Init|Device|Ctx|Mem|Module)|CU[a-z]+$|curand(?:Generat|Create|Status|Set)|nvtx|texture$|make_cuda)/;

interface Said {
  isError: boolean;
  text: string;
  hint?: string;
  place: Pick<Finding, 'file' | 'lines'>;
}

/** An error within a header of the system's belongs on the user's line that led there. */
function saidIn(log: string, usersFiles: string[]): Said[] {
  const all: Said[] = [];
  let includedFrom: Said['place'] = {};
  const placeOf = (path = '', line = ''): Said['place'] =>
    usersFiles.includes(plainPath(path))
      ? { ...(usersFiles.length > 1 && { file: plainPath(path) }), lines: [Number(line)] }
      : {};
  for (const row of log.split(/\r?\n/)) {
    const [, includer, includeLine] = /^In file included from (.+):(\d+):$/.exec(row) ?? [];
    if (placeOf(includer, includeLine).lines) includedFrom = placeOf(includer, includeLine);
    const [, path, line, , kind, text] = CLANG_HEADING.exec(row) ?? [];
    const place = placeOf(path, line);
    const last = all.at(-1);
    if (kind === 'note' && last && !last.place.lines && /requested here|called by/.test(text ?? ''))
      last.place = place;
    if (kind === 'note' && last) last.hint ??= hintFor(text ?? '');
    if (!text || kind === 'note' || SAYS_NOTHING_NEW.test(text)) continue;
    const isMissing = text.endsWith('file not found') && !place.lines;
    all.push({
      isError: kind === 'error',
      text,
      hint: hintFor(text),
      place: isMissing ? includedFrom : place,
    });
  }
  return all;
}

const asFinding = ({ isError, text, hint, place }: Said): Finding => ({
  code: isError ? 'compile-error' : 'compile-warning',
  severity: isError ? 'error' : 'warning',
  message: `${place.lines ? `Line ${place.lines[0]}: ` : ''}${text}${hint ? `. ${hint}.` : ''}`,
  ...place,
});

const unavailable = (
  code: FindingCode,
  message: string,
  place: Said['place'] = {},
): BuildFailure => ({
  status: 'unavailable',
  findings: [{ code, severity: 'note', message, ...place }],
});

const noCppTools = (platform: string): BuildFailure =>
  unavailable(
    'no-cpp-tools',
    `A whole program needs the system's C++ library and linker, and clang did not find them. Install them with "${cppToolsCommand(platform)}".`,
  );

function whatIsLacking({ text, place }: Said, platform: string): BuildFailure | undefined {
  const missingHeader = /^'(.*)' file not found/.exec(text)?.[1] ?? '';
  const undeclared =
    /^(?:use of undeclared identifier|unknown type name|no template named) '(\w+)'/.exec(
      text,
    )?.[1] ?? '';
  const unsupported = (sentence: string) => unavailable('unsupported', sentence, place);
  const [, library] = LIBRARIES.find(([pattern]) => pattern.test(missingHeader)) ?? [];
  if (library)
    return unsupported(
      `The program uses ${library}, which the emulator lacks, so only a GPU can run it.`,
    );
  if (WINDOWS_HEADER.test(missingHeader))
    return unsupported(
      `The program includes <${missingHeader}>, which only Windows has, so it cannot be built here.`,
    );
  if (NEEDS_LINKING.test(missingHeader))
    return unsupported(
      `The program includes <${missingHeader}>, and Warpscope links no library but C++'s own.`,
    );
  if (STANDARD_HEADER.test(missingHeader)) return noCppTools(platform);
  if (OTHER_API.test(undeclared))
    return unsupported(`The emulator lacks ${undeclared}. ${ONLY_ON_GPU}`);
  if (/reference to __global__ function .* in __(?:global|device)__ function/.test(text))
    return unsupported(`The emulator lacks launches from within a kernel. ${ONLY_ON_GPU}`);
  const noReplay = unsupportedAmong([
    { severity: 'error', message: text, missingHeader, undeclared },
  ]);
  return noReplay && unsupported(`${noReplay.reason} ${ONLY_ON_GPU}`);
}

/** The host's pass and the device's say most things twice. */
const once = (findings: Finding[]): Finding[] =>
  unique(findings.map((each) => JSON.stringify(each))).map((each) => JSON.parse(each) as Finding);

/** Most warnings of these kinds are of what does no harm, such as %d for a size_t. */
function isTelling(text: string): boolean {
  if (text.endsWith('[-Wunused-value]')) return text.startsWith('left operand of comma');
  if (text.includes('parentheses')) return text.startsWith('using the result of an assignment');
  const types = /^format specifies type '(.*?)'.* but the argument has type '(.*)'/
    .exec(text)
    ?.slice(1);
  if (!types) return !text.includes('[-Wformat') || text.includes('insufficient-args');
  if (types.some((type) => type.includes('*'))) return true;
  const [wanted, given] = types.map((type) => /\b(?:float|double)$/.test(type));
  return wanted !== given;
}

export const slipFindings = (ir: string, usersFiles: string[]): Finding[] =>
  slipsIn(ir)
    .filter(({ file }) => usersFiles.includes(file))
    .map(({ file, line, message }) =>
      asFinding({
        isError: false,
        text: `${message}.`,
        place: { ...(usersFiles.length > 1 && { file }), lines: [line] },
      }),
    );

export const warningsIn = (log: string, usersFiles: string[]): Finding[] =>
  once(
    saidIn(log, usersFiles)
      .filter(({ isError, place, text }) => !isError && place.lines && isTelling(text))
      .map(asFinding),
  ).slice(0, MOST_ERRORS);

/** Whether more of the standard headers might mend it. */
export const forgetsHeader = (log: string): boolean =>
  /error: (?:no (?:member|type|template) named '\w+' in namespace 'std'|use of undeclared identifier '(?:std|FLT_\w+|DBL_\w+|sort|chrono|string|vector|accumulate)'|unknown type name 'string'|no template named 'vector'|implicit instantiation of undefined template 'std::)/.test(
    log,
  );

export function compileFailure(log: string, usersFiles: string[], platform: string): BuildFailure {
  const errors = saidIn(log, usersFiles).filter(({ isError }) => isError);
  const explained = errors.map((said) =>
    said.text.endsWith('file not found')
      ? { ...said, text: `${said.text}. Name its folder with -I, or put it beside the program` }
      : said,
  );
  const unexplained: Said = { isError: true, text: 'The compiler crashed', place: {} };
  return (
    (errors[0] && whatIsLacking(errors[0], platform)) ?? {
      status: 'failed',
      findings: once((errors[0] ? explained : [unexplained]).map(asFinding)).slice(0, MOST_ERRORS),
    }
  );
}

export function linkFailure(log: string, platform: string): BuildFailure {
  const namesAfter = (pattern: RegExp): string[] =>
    unique(
      [...log.matchAll(pattern)].map(([, ...names]) =>
        (names.find(Boolean) ?? '').replace('__device_stub__', ''),
      ),
    );
  const missing = namesAfter(
    /undefined reference to [`'](.+)'|undefined symbol: (.+)|^ +"(.+)", referenced from/gm,
  );
  const doubled = namesAfter(/multiple definition of [`'](.+?)'|duplicate symbol:? '?([^'\n]+)/g);
  if (
    missing.length + doubled.length === 0 &&
    /cannot find|cannot open|not found|doesn't exist|posix_spawn/i.test(log)
  )
    return noCppTools(platform);
  const some = (names: string[]): string => list(names.slice(0, 4));
  const message = missing.some((name) => /^_?main$/.test(name))
    ? 'The program has no main function. To try a kernel alone, use "warpscope run <problem> --kernel".'
    : missing.length > 0
      ? `The program uses ${some(missing)}, which none of its files defines. Name all of its .cu and .cpp files.`
      : doubled.length > 0
        ? `More than one of the program's files defines ${some(doubled)}. If they are separate programs, check each by itself.`
        : `The linker failed: ${log.trim().split('\n')[0]}`;
  return { status: 'failed', findings: [{ code: 'compile-error', severity: 'error', message }] };
}
