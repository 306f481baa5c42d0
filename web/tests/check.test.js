// solid2d/check and `npx solid2d check`, against the compiled command. It has the example of docs/check.md.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { loadLevel, Runner, Shape } from 'solid2d';
import { checkLevel, checkLevels } from 'solid2d/check';
import { temporaryFolder } from './worlds.js';

const root = fileURLToPath(new URL('../../', import.meta.url));
const cellar = `${root}tests/check/cellar.tmx`;

function outcome(context, program, words) {
  const cwd = temporaryFolder(context, { 'cellar.tmx': fs.readFileSync(cellar) });
  fs.cpSync(`${root}demo`, `${cwd}/demo`, { recursive: true });
  fs.cpSync(`${root}examples/assets`, `${cwd}/assets`, { recursive: true });
  fs.mkdirSync(`${cwd}/replays`);
  const { status, stdout, stderr } = spawnSync(program, words, { cwd, encoding: 'utf8' });
  const replays = fs.readdirSync(`${cwd}/replays`).map((name) => fs.readFileSync(`${cwd}/replays/${name}`, 'utf8'));
  return { status, stdout, stderr, replays };
}

for (const words of JSON.parse(fs.readFileSync(`${root}tests/check/command_lines.json`))) {
  test(`as the compiled command does: ${words.join(' ')}`, (context) => {
    assert.deepEqual(outcome(context, `${root}dist/bin.js`, words), outcome(context, `${root}build/solid2d`, words));
  });
}

test('the function finds what the command does', async (context) => {
  const lines = [];
  const console = { log: (...parts) => lines.push(parts) };
  const url = cellar;

  const report = await checkLevel(url, { runner: { preset: 'precision', airJumps: 1 } });
  for (const finding of report.findings) {
    console.log(finding.kind, finding.cell, finding.message);
  }

  const words = ['check', 'cellar.tmx', '--json', '--set', 'airJumps=1'];
  const printed = JSON.parse(outcome(context, `${root}build/solid2d`, words).stdout);
  assert.deepEqual(lines, [['ghost', { column: 7, row: 3 }, printed.findings[0].message]]);
  assert.deepEqual([report.notes, report.states], [printed.notes, printed.states]);
  assert.equal(report.goals[0].status, 'reached');
  assert.ok(report.goals[0].route.at(-1).x > 160);
});

test("it takes the game's own runner and shape", async () => {
  assert.deepEqual(
    await checkLevel(cellar, { runner: Runner.topdown({ horizontalSpeed: 50 }), body: Shape.circle(4) }),
    await checkLevel(cellar, { runner: { preset: 'topdown', horizontalSpeed: 50 }, body: { width: 8, height: 8 } }),
  );
  assert.deepEqual((await checkLevel(cellar, { allow: ['ghost', 'invisibleWall'] })).findings, []);
});

test('every level of a project', async () => {
  const reports = await checkLevels(`${root}examples/assets/adventure.ldtk`, { runner: { preset: 'topdown' } });
  assert.deepEqual(
    reports.map(({ level }) => level),
    ['Glade', 'Gate', 'Orchard', 'Shrine'],
  );
});

test('a signal cancels it between slices', async () => {
  const controller = new AbortController();
  let slices = 0;
  const onProgress = () => controller.abort(new Error(`stopped after ${++slices}`));
  await assert.rejects(checkLevel(cellar, { signal: controller.signal, onProgress }), /stopped after 1/);
});

test('bad options are named', async () => {
  const bad = {
    runner: { gravty: 1 },
    body: { width: -1, height: 1 },
    allow: ['goast'],
    budget: 0,
    goal: [],
    signal: 1,
  };
  for (const [key, value] of Object.entries(bad)) {
    const message = new RegExp(key === 'runner' ? 'gravty' : key);
    await assert.rejects(checkLevel(cellar, { [key]: value }), { name: 'Solid2dError', message });
  }
  await assert.rejects(checkLevel(cellar, { goal: [] }), /the known ones are solid, .*goals/);
  await assert.rejects(checkLevel(await loadLevel(cellar)), /source must be .* not an instance of Level/);
});

test("a game's bundle has none of it", () => {
  const sentence = Buffer.from('is not a kind of finding').toString('hex');
  const has = (name) => fs.readFileSync(`${root}dist/${name}`, 'utf8').includes(sentence);
  assert.deepEqual([has('check.js'), has('solid2d.js')], [true, false]);
});
