/** What to tell someone whose computer has no GPU to use: what works, and what to do next. */
import type { Facilities } from '../../model/machine';
import { explain } from '../../model/unavailability';
import { whyNoClang, whyNoGpu } from '../../planning/availability';

export interface NextStep {
  id: 'clang' | 'card' | 'learn' | 'server' | 'colab';
  title: string;
  text: string;
  /** Where the manual says more. */
  address: string;
}

export interface WithoutGpu {
  reason: string;
  works: string[];
  /** What stands in the way comes first. */
  steps: NextStep[];
}

const ALWAYS: NextStep[] = [
  {
    id: 'learn',
    title: 'Start learning',
    text: 'No lesson needs a GPU.',
    address: 'student.md',
  },
  {
    id: 'server',
    title: "For times, use a server's GPU",
    text: 'It takes a Linux server or cluster that you reach with ssh. You install nothing there.',
    address: 'remote.md#a-server',
  },
  {
    id: 'colab',
    title: 'Or use Google Colab',
    text: 'Export a run as a notebook, run that on a GPU there, and open the result here.',
    address: 'remote.md#colab',
  },
];

export function withoutGpu(facilities: Facilities): WithoutGpu | undefined {
  const [noGpu, noClang] = [whyNoGpu(facilities), whyNoClang(facilities)];
  if (!noGpu) return undefined;
  const steps = [...ALWAYS];
  if (noGpu.remedy && facilities.hasNvidiaCard !== false)
    steps.unshift({
      id: 'card',
      title: "To use this computer's own card",
      text: noGpu.remedy,
      address: `findings/machine.md#${noGpu.code}`,
    });
  if (noClang)
    steps.unshift({
      id: 'clang',
      title: 'Install clang, to check your own code',
      text: explain(noClang),
      address: 'install.md#clang',
    });
  const ownCode = [
    'Your own kernels and programs, with the line of each mistake',
    'The course, and grading a class',
  ];
  const works = [
    'The textbook kernels, replayed on the CPU: their output, and what each line costs',
    ...(noClang ? [] : ownCode),
    "Times of the CPU's variants, and recordings of a real GPU's",
  ];
  return { reason: noGpu.reason, works, steps };
}
