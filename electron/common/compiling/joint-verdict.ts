/** NVRTC compiles for a GPU and clang for the emulator. This is what their two answers come to. */
import type { Unavailability } from '../model/unavailability';
import type { Compilation } from './compilation';
import { unsupportedBy } from './unsupported';

export type JointVerdict = Omit<Compilation, 'architecture'> & { cubin?: Uint8Array };

/** At least one of the two is there. */
interface Compilers {
  nvrtc?: () => Promise<JointVerdict>;
  clang?: () => Promise<JointVerdict>;
  noClang: Unavailability;
}

/** An error without a line is about a limit, which the other compiler would only meet as well. */
const isAtALimit = ({ diagnostics: [first] }: JointVerdict): boolean =>
  first?.severity === 'error' && first.line === undefined;

/** The errors and warnings are those of the `judge`, wherever it can read the source. */
export async function jointVerdict(
  judge: 'nvrtc' | 'clang',
  { nvrtc, clang, noClang }: Compilers,
): Promise<JointVerdict> {
  const first = judge === 'nvrtc' ? await nvrtc?.() : undefined;
  if (first && !first.compiled) return first;
  const forReplay: JointVerdict = (await clang?.()) ?? { diagnostics: [], noReplay: noClang };
  const forGpu = first ?? (isAtALimit(forReplay) ? undefined : await nvrtc?.());

  const { replayable, noReplay, diagnostics } = forReplay;
  if (!forGpu?.compiled) return noReplay && forGpu ? forGpu : forReplay;
  if (!replayable) return { ...forGpu, noReplay: noReplay ?? unsupportedBy(diagnostics) };
  return { ...forGpu, replayable, ...(judge === 'clang' && { diagnostics }) };
}
