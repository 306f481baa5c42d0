import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadLevel, loadLevels, World } from 'solid2d';

const map = new TextEncoder().encode(`<map width="3" height="3" tilewidth="16" tileheight="16">
 <tileset firstgid="1" tilewidth="16" tileheight="16"/>
 <layer name="Calque 1" width="3" height="3"><data encoding="csv">0,0,0, 0,0,0, 1,2147483649,1</data></layer>
 <objectgroup name="things">
  <object id="1" name="spawn" x="8" y="32"><point/></object>
  <object id="2" type="solid" gid="1" x="32" y="16" width="16" height="16"/>
 </objectgroup>
</map>`);

test('advice is an option that works', async () => {
  const { warnings, advice, objects } = await loadLevel(map);
  assert.deepEqual(warnings, [`${advice.problem}, load it with solid: ['layer:Calque 1']`]);
  const mended = await loadLevel(map, { [advice.option]: [advice.selector] });
  assert.deepEqual([mended.warnings, mended.advice, mended.runner, mended.body], [[], null, null, null]);
  assert.deepEqual([objects[0].tile, objects[1].tile], [0, 1]);
});

test('a rules file gives rules and the player', async () => {
  const rules = {
    solid: ['layer:Calque 1', 'class:Door'],
    runner: { preset: 'precision', air_jumps: 2 },
    body: [6, 9],
  };
  const files = { read: (path) => (path === 'rules.json' ? JSON.stringify(rules) : undefined) };
  const level = await loadLevel(map, { rules: 'rules.json', files });
  assert.deepEqual([level.warnings, level.runner.airJumps], [[], 2]);
  assert.deepEqual({ ...level.body.bounds }, { x: -3, y: -9, width: 6, height: 9 });
  await assert.rejects(loadLevel(map, { rules: 'gone.json', files }), { kind: 'missingFile', message: /gone\.json/ });
});

test('a tile that is put back keeps its flips', async () => {
  const world = new World({ level: await loadLevel(map, { solid: ['layer:Calque 1'] }) });
  const layer = world.findTileLayer('Calque 1');
  const [cell, corner] = [
    { column: 1, row: 2 },
    { column: 0, row: 0 },
  ];
  const tile = world.tile(layer, cell);
  world.setTile(layer, cell, 0);
  world.setTile(layer, cell, tile);
  world.setTile(layer, corner, tile, { vertical: true });
  assert.deepEqual(world.tileFlips(layer, cell), { horizontal: true, vertical: false, diagonal: false });
  assert.deepEqual(world.tileFlips(layer, corner), { horizontal: false, vertical: true, diagonal: false });
  assert.throws(() => world.setTile(layer, cell, tile, { sideways: true }), /sideways/);
});

test('a level says where it is in its project', async () => {
  const levels = await loadLevels(new URL('../../tests/levels/files/ldtk/floors.ldtk', import.meta.url));
  assert.deepEqual(
    levels.map(({ id, world, depth }) => `${id} ${world} ${depth}`),
    ['a House 0', 'b House -1'],
  );
});
