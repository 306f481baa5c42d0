// Times the web workloads in Chromium, by the CPU time of the page's thread, and adds them to build/bench.json.
// Usage: node web/bench/run.js [WORKLOAD...]
import fs from 'node:fs';
import { build } from 'esbuild';
import { openSite, root } from '../tests/browser.js';

const runs = 3;
/** No contestant starts another run of a workload after this many seconds in it. */
const patience = 3;
const engines = ['solid2d', 'arcade', 'rapier', 'rapier_simd'];
const all = [
  { name: 'web_game', unit: 'ns a move', perSecond: 1e9, contestants: engines },
  { name: 'web_horde', unit: 'ms a step', perSecond: 1e3, contestants: engines },
  { name: 'web_walkers', unit: 'ns a move', perSecond: 1e9, contestants: [...engines, 'one_by_one'] },
  { name: 'web_crowd', unit: 'ms a step', perSecond: 1e3, contestants: engines },
];
const workloads = all.filter(({ name }) => process.argv.length === 2 || process.argv.includes(name));

/** @type {(page: import('playwright-core').Page, workload: string, contestant: string) => Promise<number>} */
const secondsPerUnit = async (page, workload, contestant) => {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const threadTime = async () =>
    (await devTools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime')?.value ?? NaN;
  /** @type {import('playwright-core').JSHandle<import('./workloads.js').Trial>} */
  const trial = await page.evaluateHandle(
    `import('./workloads.js').then((all) => all.prepare('${workload}', '${contestant}'))`,
  );
  const start = await threadTime();
  await trial.evaluate((each) => each.work());
  const seconds = (await threadTime()) - start;
  for (const { what, value, lowest, highest } of await trial.evaluate((each) => each.evidence())) {
    if (!(value >= lowest && value <= highest)) {
      throw new Error(`${workload}: ${contestant} did other work: ${value} ${what}, not ${lowest} to ${highest}`);
    }
  }
  return seconds / (await trial.evaluate((each) => each.units));
};

async function measure() {
  const folder = `${root}build/web-bench`;
  fs.cpSync(`${root}dist`, folder, { recursive: true });
  fs.writeFileSync(
    `${folder}/index.html`,
    '<script type="importmap">{"imports": {"solid2d": "./solid2d.js"}}</script>',
  );
  const entryPoints = [`${root}web/bench/workloads.js`];
  await build({ entryPoints, outdir: folder, bundle: true, format: 'esm', external: ['solid2d'], logLevel: 'error' });

  const site = await openSite(folder);
  /** @type {Record<string, Record<string, number>>} */
  const tables = {};
  try {
    for (const { name, unit, perSecond, contestants } of workloads) {
      tables[name] = {};
      for (const contestant of contestants) {
        const page = await site.open('');
        let best = Infinity;
        const deadline = Date.now() + patience * 1000;
        for (let run = 0; run < runs && (run === 0 || Date.now() < deadline); run++) {
          best = Math.min(best, (await secondsPerUnit(page, name, contestant)) * perSecond);
        }
        await page.close();
        tables[name][contestant] = best;
        console.log(`${name.padEnd(14)}${contestant.padEnd(12)}${best.toFixed(2).padStart(10)} ${unit}`);
      }
    }
  } finally {
    await site.close();
  }
  return tables;
}

if (workloads.length === 0) {
  throw new Error(`The workloads here are ${all.map(({ name }) => name).join(', ')}.`);
}
const tables = await measure();
const path = `${root}build/bench.json`;
const others = fs.existsSync(path) ? JSON.parse(fs.readFileSync(path, 'utf8')) : {};
fs.writeFileSync(path, `${JSON.stringify({ ...others, ...tables }, null, 2)}\n`);
