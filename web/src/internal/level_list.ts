// The levels that have been added to one world.
import { Level, type AddedLevel, type LevelPlacement } from '../level.js';
import { core } from './core.js';
import { levelPlacement } from './definitions.js';
import type { Roster } from './roster.js';
import { mustBe } from './writers.js';

export class LevelList {
  readonly #ids = new Map<AddedLevel, { index: number; generation: number }>();

  constructor(private readonly roster: Roster) {}

  all(): AddedLevel[] {
    this.roster.checkAlive();
    return [...this.#ids].sort(([, a], [, b]) => a.index - b.index).map(([added]) => added);
  }

  add(level: Level, placement: LevelPlacement): AddedLevel {
    const { roster } = this;
    const args = roster.args().put(Level.addressOf(level));
    const reply = levelPlacement(args, 'placement', placement).change(core.addLevel);
    const readId = () => ({ index: reply.integer(), generation: reply.number() });
    const [id, bodyIds, layerIds] = [readId(), reply.list(readId), reply.list(readId)];
    // An object may have more bodies than the one that is listed for it.
    roster.takeCensus();
    const added = Object.freeze({
      bodies: Object.freeze(
        bodyIds.map((body) => (body.generation ? roster.bodies.at(body.index, body.generation) : null)),
      ),
      tileLayers: Object.freeze(layerIds.map((layer) => roster.layers.add(layer.index, layer.generation))),
    });
    this.#ids.set(added, id);
    return added;
  }

  remove(added: AddedLevel): void {
    const { roster } = this;
    const id = this.#ids.get(added);
    if (!id) {
      const looksRight = 'tileLayers' in Object(added);
      throw looksRight ? roster.stale('level') : mustBe('level', 'what addLevel returned, or one of levels', added);
    }
    roster.args().put(id.index).put(id.generation).change(core.removeLevel);
    this.#ids.delete(added);
    roster.takeCensus();
    for (const layer of added.tileLayers.filter((each) => roster.layers.has(each))) {
      roster.layers.remove(layer.index);
    }
  }
}
