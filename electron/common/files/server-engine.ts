/** The list of what is sent to a server on first use. The build writes it beside the archives. */
import { z } from 'zod';

export const SERVER_ENGINE_FOLDER = 'server-engine';
export const MANIFEST_FILE = 'manifest.json';

/** Node.js changes rarely, so a new Warpscope usually sends only the smaller `app`. */
export const SERVER_ENGINE_PARTS = ['runtime', 'app'] as const;
export type ServerEnginePart = (typeof SERVER_ENGINE_PARTS)[number];

/**
 * The engine's Node.js looks for OpenSSL's settings where it was built, and does not start if that
 * path is closed to the user. It has no use for any.
 */
export const NO_OPENSSL_SETTINGS = '/dev/null';
export const NODE_FLAG = `--openssl-config=${NO_OPENSSL_SETTINGS}`;

export const archiveOf = (part: ServerEnginePart): string => `${part}.tar.gz`;

/** A part's folder on the server is named by its digest, so no version overwrites another. */
const partSchema = z.object({
  digest: z.string().regex(/^[\da-f]{16}$/),
  bytes: z.int().positive(),
});

export const manifestSchema = z.object({
  version: z.string(),
  runtime: partSchema,
  app: partSchema,
});
export type Manifest = z.infer<typeof manifestSchema>;
