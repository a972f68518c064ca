/** Whether a plain kernel compiles, and can run where it is meant to. */
import { findingOf, type Compiled } from '../compiling/compilation';
import type { ProgramOutline } from '../model/facts';
import type { Finding, Spec } from '../model/run';
import { whyNoLibrary } from './availability';
import { explain, type Unavailability } from '../model/unavailability';
import { noReplayFinding, UNTRUSTED } from './plain-kernel';
import type { Outcome, Planner } from './planner';
import { needsTrust } from '../model/variants';

export interface PlainKernelBuild {
  compiled: Compiled;
  /** Absent if the emulator cannot load it, which only a run on a GPU can do without. */
  outline?: ProgramOutline;
  findings: Finding[];
}

const unavailable = (unavailability: Unavailability, more = ''): Outcome => ({
  status: 'unavailable',
  findings: [
    { code: unavailability.code, severity: 'note', message: explain(unavailability) + more },
  ],
});

/** It is compiled even where it cannot run, since its errors are worth having. */
export async function compilePlainKernel(
  spec: Spec,
  planner: Planner,
): Promise<PlainKernelBuild | Outcome> {
  const { compile, target, whyNoClang } = planner;
  if (needsTrust(spec) && !planner.trusted) return { status: 'skipped', findings: [UNTRUSTED] };
  const onGpu = spec.ranOn === 'gpu';
  // A built-in kernel has been compiled already.
  const whyNoNvrtc = needsTrust(spec) && whyNoLibrary(target.machine.cuda, 'nvrtc');
  if (whyNoNvrtc && onGpu)
    return unavailable(
      whyNoNvrtc,
      whyNoClang ? '' : ' Or choose the CPU as the device, which replays it.',
    );
  if (whyNoNvrtc && whyNoClang) return unavailable(whyNoClang);

  const compilation = await compile(spec);
  if (!compilation) return { status: 'cancelled', findings: [] };
  const { compiled, diagnostics, replayable, noReplay, noGpuCode } = compilation;
  if (noGpuCode && onGpu) return unavailable(noGpuCode);
  // A finding has no column, so one message for two places on a line would stand twice.
  const findings = [
    ...new Map(diagnostics.map(findingOf).map((each) => [each.message, each])).values(),
  ];
  const loaded = replayable ? await planner.outlineOf(replayable) : noReplay;
  if (loaded && 'code' in loaded) {
    const withReason = [noReplayFinding(loaded, onGpu), ...findings];
    return compiled
      ? { compiled, findings: withReason }
      : { status: 'unavailable', findings: withReason };
  }
  return compiled ? { compiled, outline: loaded, findings } : { status: 'failed', findings };
}
