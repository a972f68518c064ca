/** `npm run glossary`: writes docs/glossary.md. A test fails if that is stale. */
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { glossaryPage } from '#common/views/manual/glossary-page';
import { root } from './tools';

writeFileSync(path.join(root, 'docs', 'glossary.md'), glossaryPage());
