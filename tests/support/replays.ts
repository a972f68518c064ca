import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { DEFAULT_OPTIONS } from '#common/model/request-schema';
import { runOwn } from './kernels';

const FOLDER = 'tests/kernels';

export const kernelCase = (file) => readFileSync(`${FOLDER}/${file}`, 'utf8');
export const tableOf = (file) => parse(kernelCase(file), { delimiter: '\t', columns: true });

/** One run of a user's kernel, under the default budget. */
export const replayed = async (lab, experiment, source, params = {}, options = {}) =>
  (
    await runOwn(
      lab,
      experiment,
      source,
      { params },
      { budgetSeconds: DEFAULT_OPTIONS.budgetSeconds, ...options },
    )
  )[0];

export const findingIn = (run, wanted) => run.findings.find(({ code }) => code === wanted);

/** The codes of the findings that make a run wrong. */
export const errorsIn = (run) =>
  run.findings.filter(({ severity }) => severity === 'error').map(({ code }) => code);
