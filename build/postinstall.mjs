// In a checkout, "npm start" and "npm test" do the building. An installed package has no sources
// of the app, and needs only its addon.
import { existsSync } from 'node:fs';

if (!existsSync(new URL('all.ts', import.meta.url))) await import('../out/addon-for-install.cjs');
