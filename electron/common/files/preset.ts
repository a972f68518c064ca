import { z } from 'zod';
import { InputError, quoted, within } from '../base/errors';
import { count } from '../base/format';
import { readFields } from '../base/params/fields';
import { readRequest } from '../model/request';
import { requestSchema, type Request } from '../model/request-schema';
import { requireKind } from './header';
import { checkSize, readJson } from './json';

const MOST_PRESET_BYTES = 2 ** 20;
export const LONGEST_NAME = 200;
export const LONGEST_TEXT = 20_000;

export const presetSchema = z.object({
  format: z.literal('warpscope-preset'),
  version: z.literal(1),
  name: z.string().min(1).max(LONGEST_NAME),
  title: z
    .string()
    .max(LONGEST_NAME)
    .optional()
    .describe('Shown in the window in place of the name'),
  description: z.string().max(LONGEST_TEXT),
  view: z.string().max(LONGEST_NAME).optional().describe('The tab to open on'),
  request: requestSchema,
});
export type Preset = z.infer<typeof presetSchema>;

export const makePreset = (name: string, description: string, request: Request): Preset => ({
  format: 'warpscope-preset',
  version: 1,
  name,
  description,
  request,
});

export function presetFrom(json: unknown): Preset {
  requireKind(json, 'preset');
  const keys = [
    '$schema',
    'format',
    'version',
    'name',
    'title',
    'description',
    'view',
    'request',
  ] as const;
  const given = readFields(json, keys, 'part of a preset');
  const text = (key: (typeof keys)[number], longest: number): string => {
    const value = given[key] ?? '';
    if (typeof value !== 'string')
      throw new InputError(`${quoted(value)} should be text in quotes.`, [key]);
    if (value.length > longest)
      throw new InputError(`It may have ${count(longest)} characters at most.`, [key]);
    return value;
  };
  const [name, title, view] = [
    text('name', LONGEST_NAME),
    text('title', LONGEST_NAME),
    text('view', LONGEST_NAME),
  ];
  if (name.trim() === '') throw new InputError('A preset needs a name.', ['name']);
  const request = within('request', () => readRequest(given.request));
  return {
    ...makePreset(name, text('description', LONGEST_TEXT), request),
    ...(title && { title }),
    ...(view && { view }),
  };
}

export function readPreset(name: string, bytes: Uint8Array): Preset {
  checkSize(name, bytes.length, MOST_PRESET_BYTES);
  return readJson(name, bytes, presetFrom);
}

export const presetTitle = ({ title, name }: Preset): string => title ?? name;
