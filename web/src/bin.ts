#!/usr/bin/env node
// What `npx solid2d` runs.
import { runCommand } from './check.js';

process.exitCode = await runCommand(process.argv.slice(2));
