/** CUDA has more than our headers do. To use the rest is no mistake of the user's. */
import type { Diagnostic, Message } from './messages';
import type { NoReplay } from '../model/replayable';

const TOOLKIT_HEADER =
  /^(?:(?:cub|thrust|cuda|cooperative_groups|nv|crt)(?:\/\w[\w.]*)+|(?:cuda\w*|cu(?:blas|fft|rand|sparse|solver|Complex)\w*|nv\w+|mma|sm_\w+|(?:device|math|vector|texture|surface|driver|builtin)_(?:\w*functions|types|constants))\.h)$/;
const TOOLKIT_NAME =
  /^(?:__v[a-z]+[24]|__nv_\w+|__pipeline_\w+|CUDART_\w+|__cvta_\w+|(?:tex|surf)[123]D\w*|cuda(?:Texture|Surface)Object_t|curandState(?:MRG|Mtgp|Sobol|Scrambled)\w*|curand_(?:poisson|discrete)\w*|(?:[jy][01n]|remquo|cyl_bessel_i[01])f)$/;

const unsupported = (reason: string, line: number | undefined): NoReplay => ({
  code: 'unsupported',
  reason,
  remedy: 'Only a GPU can run this kernel.',
  ...(line && { line }),
});

/** Only the first error counts, since the others may follow from it. */
export function unsupportedAmong(messages: Message[]): NoReplay | undefined {
  const first = messages.find(({ severity }) => severity === 'error');
  const { missingHeader = '', undeclared = '', message = '', line } = first ?? {};
  if (TOOLKIT_HEADER.test(missingHeader))
    return unsupported(`The emulator lacks <${missingHeader}>.`, line);
  if (TOOLKIT_NAME.test(undeclared)) return unsupported(`The emulator lacks ${undeclared}.`, line);
  // Our headers say so themselves, in a static_assert.
  const [said] = /The emulator lacks [\w ]+/.exec(message) ?? [];
  return said ? unsupported(`${said}.`, line) : undefined;
}

/** For a kernel that is known to be sound, in spite of clang's errors. */
export function unsupportedBy(diagnostics: Diagnostic[]): NoReplay {
  const { message = '', line } = diagnostics.find(({ severity }) => severity === 'error') ?? {};
  return unsupported(`clang cannot compile this kernel for the emulator: ${message}.`, line);
}
