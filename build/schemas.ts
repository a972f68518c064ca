/** `npm run schemas`: writes the JSON Schemas in `docs/schemas`. A test fails if they are stale. */

import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { writeJson } from '#common/files/json';
import { jsonSchemas } from '#common/files/schemas';
import { root } from './tools';

const folder = path.join(root, 'docs', 'schemas');
mkdirSync(folder, { recursive: true });
for (const [name, schema] of Object.entries(jsonSchemas()))
  writeFileSync(path.join(folder, `${name}.schema.json`), writeJson(schema));
