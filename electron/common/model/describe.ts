/** Requests, runs and machines in words. */
import { problemOf } from './problems/catalogue';
import type { Problem } from './problems/problem';
import { bytes, count, list, plural, shape } from '../base/format';
import { cudaVersion, type Machine, libraryVersion } from './machine';
import type { Params, ParamValue } from '../base/params/param';
import type { Request } from './request-schema';
import { type Run } from './run';

export function describeValue(name: string, value: ParamValue): string {
  if (typeof value === 'number') return Number.isSafeInteger(value) ? count(value) : String(value);
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  if (typeof value === 'string') return value;
  return name === 'range' ? `${value[0]} to ${value[1]}` : shape(value);
}

export function describeSize({ sizeParams, params: declared }: Problem, params: Params): string {
  const sides = sizeParams.map((name) => count(Number(params[name])));
  if (sides.length !== 1) return sides.join(' × ');
  const { unit, label } = declared[sizeParams.join()] ?? {};
  return unit ? `${sides.join()} ${unit}` : `${label} = ${sides.join()}`;
}

export function describeRequest(request: Request): string {
  const { params, sweep } = request;
  const problem = problemOf(request);
  const swept = sweep?.map((axis) => axis.name) ?? [];
  const sizeIsSwept = swept.some((each) => each === 'size' || problem.sizeParams.includes(each));
  return [
    problem.title,
    !sizeIsSwept && describeSize(problem, params),
    sweep && `sweep of ${list(swept)}`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** Where a run stands in the sweep, such as "size 1,024". Empty without a sweep. */
export const describePoint = ({ sweep = [] }: Request, { at = [] }: Run): string =>
  sweep
    .map(({ name, values }, axis) => `${name} ${describeValue(name, values[at[axis] ?? 0] ?? '')}`)
    .join(', ');

export const describeRun = (request: Request, run: Run): string =>
  [run.variant, describePoint(request, run)].filter(Boolean).join(', ');

export const describeLaunch = ({ launch, status }: Run): string =>
  launch && status !== 'unavailable' ? `${shape(launch.grid)} of ${shape(launch.block)}` : '';

export const RAN_ON = { gpu: 'GPU', cpu: 'CPU', replay: 'replay' } as const;

const CHECKS: Record<string, string> = {
  exact: 'checked exactly',
  'every-cell': 'every cell checked against float64',
  screened: 'every cell screened against float64',
  'gpu-reference': 'checked exactly, in part by a plain kernel',
  'within-tolerance': 'every cell checked against the reference',
  statistical: 'checked statistically',
};
export const describeCheck = ({ result }: Run): string => CHECKS[result?.check ?? ''] ?? '';

/** The facts that could explain a difference between two machines' times. */
export function machineFacts({
  gpu,
  cpu,
  cuda,
  system,
}: Machine): [label: string, value: string][] {
  const ofGpu: [string, string][] = gpu
    ? [
        ['GPU', `${gpu.name}, ${plural(gpu.sms, 'SM')}, ${bytes(gpu.memoryBytes)}`],
        [
          'GPU clocks',
          `${count(gpu.clockKHz / 1000)} MHz, memory ${count(gpu.memoryClockKHz / 1000)} MHz`,
        ],
        ['Driver', cuda.driverRelease || `for CUDA ${cudaVersion(cuda.driverVersion)}`],
        ['CUDA runtime', cudaVersion(cuda.runtimeVersion)],
        ['cuBLAS', libraryVersion(cuda, 'cublas') || 'not found'],
      ]
    : [['GPU', 'none used']];
  return [
    ...ofGpu,
    ['CPU', `${cpu.name}, ${plural(cpu.threads, 'thread')}, ${cpu.simd}`],
    ['System', `${system.platform} ${system.arch}, ${bytes(system.memoryBytes)}`],
  ];
}
