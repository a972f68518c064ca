/** Whether the launch controls hold a mistake, and which runs would show it. */
import { sameJson } from '../base/collections';
import { problemOf } from '../model/problems/catalogue';
import { isOwnRun } from '../model/source/own-kernel';
import type { Params } from '../base/params/param';
import type { LaunchParams } from '../model/problems/standard-params';
import type { Request } from '../model/request-schema';
import type { Finding, Run } from '../model/run';
import { launchOf } from '../model/geometry';
import { launchRefusals, launchWarnings, type LaunchCase } from './launch-findings';

function launchCaseOf(on: Request | Run): LaunchCase {
  const domain = problemOf(on).domain(on.params);
  const shapes = on.params as Params & LaunchParams;
  return { domain, params: shapes, launch: launchOf(domain, shapes) };
}

/** What a simple kernel would get wrong with this block, grid and bounds check, on any GPU. */
export function launchMistake(request: Request): Finding | undefined {
  if (!request.params.block) return undefined;
  const launchCase = launchCaseOf(request);
  return [...launchRefusals(launchCase), ...launchWarnings(launchCase)].find(
    ({ severity }) => severity === 'error',
  );
}

/** A CPU variant has no launch, and a tuned kernel sets its own. */
export const usesLaunch = (run: Run): boolean =>
  isOwnRun(run) || sameJson(run.launch, launchCaseOf(run).launch);
