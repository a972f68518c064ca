import { z } from 'zod';

// Or zod would try to compile its schemas, which the content security policy forbids. This must
// come before any schema is declared.
z.config({ jitless: true });
