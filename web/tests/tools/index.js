// The packages of this folder's package.json, which `scripts/setup bundlers` installs.
import { fileURLToPath } from 'node:url';

export const tools = fileURLToPath(new URL('node_modules/', import.meta.url));
export const loadTool = (name) => import(name);
