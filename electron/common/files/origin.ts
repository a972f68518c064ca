import { z } from 'zod';

/** Where on this disk something was opened from. The page can ask for it again only by `id`. */
export const originSchema = z.object({ id: z.string().regex(/^[\da-f]{16}$/), path: z.string() });
export type Origin = z.infer<typeof originSchema>;
