/**
 * A kernel may stand in a whole program. clang then reads the file again, as a program's device
 * code, so that the host's code is parsed but never built or run. NVRTC cannot do that.
 */
import { definitionOf } from '../model/source/syntax';
import type { Message } from './messages';

const C_LIBRARY =
  'assert complex ctype errno fenv float inttypes limits locale math setjmp signal stdarg stdbool stddef stdint stdio stdlib string time wchar wctype'.split(
    ' ',
  );
const CPP_LIBRARY = `algorithm any array atomic bitset charconv chrono complex condition_variable deque
  exception filesystem forward_list fstream functional future initializer_list iomanip ios iosfwd
  iostream istream iterator limits list locale map memory mutex new numeric optional ostream queue
  random ratio regex set sstream stack stdexcept streambuf string string_view system_error thread
  tuple type_traits typeinfo unordered_map unordered_set utility valarray variant vector`;
const OF_THE_SYSTEM =
  'bits/stdc++ fcntl getopt malloc memory omp pthread strings sys/resource sys/stat sys/time sys/types unistd';

/** Of the system's files, clang is shown only these, and those that they include. */
export const STANDARD_HEADERS = [
  ...C_LIBRARY.flatMap((name) => [`${name}.h`, `c${name}`]),
  ...CPP_LIBRARY.split(/\s+/),
  ...OF_THE_SYSTEM.split(' ').map((name) => `${name}.h`),
];

const HOST_HEADERS = [...STANDARD_HEADERS, 'cuda_runtime_api.h', 'cuda_profiler_api.h'];
const HOST_NAME = /^(?:std|cuda[A-Z]\w+)$/;

/** Whether a source that did not compile as a kernel alone may be one with host code around it. */
export function needsHostHeaders(source: string, messages: Message[]): boolean {
  const errors = messages.filter(({ severity }) => severity === 'error');
  return (
    errors.some(
      ({ missingHeader = '', undeclared = '' }) =>
        HOST_HEADERS.includes(missingHeader) || HOST_NAME.test(undeclared),
    ) ||
    (errors.some(({ file }) => !file) && definitionOf(source, 'main') !== undefined)
  );
}

export const DEVICE_CODE_ONLY =
  'Only device code can be compiled here, so take out main, other host code, and the use of C++ headers such as <iostream>';
