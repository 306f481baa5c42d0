// The exports of web/wasm/check. They exist in the bundle of `solid2d/check`, which is built on check.wasm.
import { core, type Export } from './core.js';

type CheckExportName = 'startChecker' | 'advanceChecker' | 'checkerReport' | 'checkProgram';

export const checkCore = core as unknown as Readonly<Record<CheckExportName, Export>>;
