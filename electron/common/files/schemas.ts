/** The JSON Schemas that are published, made from the same declarations that read the files. */

import { z } from 'zod';
import { builtInProblems } from '../model/problems/catalogue';
import type { Problem } from '../model/problems/problem';
import { CONSTANT_NAME, ownKernelSchema } from '../model/source/own-kernel';
import { sweepParams } from '../model/sweep';
import { presetSchema } from './preset';
import { snapshotSchema } from './snapshot';
import { definitionSchema } from '../model/problems/definition';
import { requestSchema } from '../model/request-schema';
import { programSnapshotSchema } from './program-snapshot';
import { lessonDefinitionSchema } from '../model/problems/lesson';

const constantAxis = z.strictObject({
  name: z.string().regex(CONSTANT_NAME),
  values: z.array(z.int()).min(1),
});

function requestOf(problem: Problem): z.ZodType {
  const params = Object.entries(problem.params).map(
    ([name, { schema, help }]) => [name, schema.describe(help).optional()] as const,
  );
  const axes = Object.entries(sweepParams(problem)).map(([name, { schema }]) =>
    z.strictObject({ name: z.literal(name), values: z.array(schema).min(1) }),
  );
  return z.strictObject({
    experiment: z.literal(problem.name),
    params: z.strictObject(Object.fromEntries(params)),
    variants: z.array(z.string()).min(1).optional(),
    sweep: z.array(z.union([...axes, constantAxis])).optional(),
    ...(problem.params.block && { kernel: ownKernelSchema.optional() }),
  });
}

export function jsonSchemas(): Record<
  'preset' | 'snapshot' | 'program-snapshot' | 'problem' | 'lesson',
  object
> {
  const request = z.union([
    ...builtInProblems.map(requestOf),
    requestSchema.required({ problem: true }),
  ]);
  const published = (schema: z.ZodObject, title: string) => ({
    title,
    ...z.toJSONSchema(schema.extend({ request }), { target: 'draft-7', io: 'input' }),
  });
  return {
    preset: published(presetSchema.partial({ description: true }), 'A Warpscope preset'),
    snapshot: published(snapshotSchema, 'A Warpscope snapshot'),
    'program-snapshot': {
      title: 'The Warpscope snapshot of a checked program',
      ...z.toJSONSchema(programSnapshotSchema, { target: 'draft-7', io: 'input' }),
    },
    problem: {
      title: 'The problem.json of a Warpscope problem',
      ...z.toJSONSchema(definitionSchema, { target: 'draft-7', io: 'input' }),
    },
    lesson: {
      title: 'The lesson.json of a Warpscope lesson',
      ...z.toJSONSchema(lessonDefinitionSchema, { target: 'draft-7', io: 'input' }),
    },
  };
}
