import { z } from 'zod';
import { ownKernelSchema } from '../kernels/source';
import { requestSchema, runOptionsSchema } from '../request';

/** What the window remembers between launches. */
export const settingsSchema = z
  .object({
    experiment: z.string(),
    /** The controls of each experiment. */
    requests: z.array(requestSchema).max(100),
    /** The user's own source for each experiment, whether or not it is being run. */
    drafts: z.record(z.string(), ownKernelSchema.shape.source),
    options: runOptionsSchema,
    theme: z.enum(['system', 'light', 'dark']),
    window: z.object({
      width: z.int().positive(),
      height: z.int().positive(),
      maximized: z.boolean(),
    }),
  })
  .partial();
export type Settings = z.infer<typeof settingsSchema>;
