// Chooses what the stage shows, and runs it.
import type { Level } from 'solid2d';
import { Art, type ReadImage } from './art.js';
import { Crowd } from './crowd.js';
import { droppedFiles, mapsAmong, OwnFiles } from './own_files.js';
import { element, make, setText, showError, type Show } from './page.js';
import { loadWithLifts } from './props.js';
import { tune } from './tuner.js';
import { Walk } from './walk.js';

const ownFiles = new OwnFiles();
const ownForm = element('own-level', HTMLFormElement);
const maps = element('map', HTMLSelectElement);
const chooser = element('files', HTMLInputElement);

let current: Show | undefined;
let latestRequest = 0;

/** `prepare` does the waiting. What it returns starts the show, unless something else was asked for meanwhile. */
function show(name: string, prepare: () => Promise<() => Show>): void {
  const request = ++latestRequest;
  const begin = (start: () => Show) => {
    const next = start();
    current?.dispose();
    current = next;
    setText('error', '');
    document.body.classList.toggle('crowd', name === 'crowd');
    ownForm.hidden = name !== 'own';
    document.querySelectorAll('nav button').forEach((tab) => (tab.ariaPressed = String(tab.id === `show-${name}`)));
  };
  prepare()
    .then((start) => request === latestRequest && begin(start))
    .catch((error: unknown) => request === latestRequest && showError(error));
}

/** The library's advice is code, and here there are fields to type it in. */
function warningsOf({ warnings, advice }: Level): readonly string[] {
  if (!advice) {
    return warnings;
  }
  const field = advice.option === 'solid' ? 'Also solid' : 'Not solid';
  return [`${advice.problem}, type ${advice.selector} in “${field}”`, ...warnings.slice(1)];
}

function selectorsIn(field: string): string[] {
  return element(field, HTMLInputElement)
    .value.split(',')
    .map((rule) => rule.trim())
    .filter(Boolean);
}

async function prepareWalk(level: Level, readImage: ReadImage): Promise<() => Show> {
  const art = await Art.load(level, readImage);
  return () => {
    const walk: Walk = new Walk(
      level,
      art,
      tune(level, (runner) => walk.restart(runner)),
    );
    element('warnings', HTMLElement).replaceChildren(...warningsOf(level).map((warning) => make('li', warning)));
    return walk;
  };
}

function showDemo(name: string): void {
  show(name, async () =>
    prepareWalk(await loadWithLifts(`demo/${name}.tmx`), async (path) => (await fetch(path)).blob()),
  );
}

/** Loads the first of these that is a level: a `.json` file may as well be a tileset. */
async function loadOwn(candidates: string[]): Promise<Level> {
  const [solid, ignore] = [selectorsIn('solid'), selectorsIn('ignore')];
  const level = element('level-name', HTMLInputElement).value.trim();
  let complaint: unknown = new Error('None of these files is a map. Add a .tmx, .tmj, .ldtk or .json file.');
  for (const path of candidates) {
    maps.value = path;
    try {
      return await loadWithLifts(path, { files: ownFiles, solid, ignore, level });
    } catch (error) {
      complaint = error;
      if (!/not a (level|Tiled map)/.test(String(error))) {
        break;
      }
    }
  }
  throw complaint;
}

function showOwn(candidates: string[]): void {
  ownForm.hidden = maps.length === 0;
  show('own', async () => prepareWalk(await loadOwn(candidates), (path) => Promise.resolve(ownFiles.find(path))));
}

/** They join those from before, so that a tileset that was missed can follow its map. */
function takeFiles(files: [string, File][]): void {
  const before = maps.value;
  const newMaps = mapsAmong(files.map(([path]) => path));
  if (newMaps.length > 0 && !newMaps.includes(before)) {
    ownForm.reset();
  }
  files.forEach(([path, file]) => ownFiles.byPath.set(path, file));
  maps.replaceChildren(...mapsAmong(ownFiles.byPath.keys()).map((path) => new Option(path, path)));
  showOwn([...newMaps, before].filter(Boolean));
}

element('show-cliffs', HTMLElement).onclick = () => showDemo('cliffs');
element('show-grove', HTMLElement).onclick = () => showDemo('grove');
element('show-crowd', HTMLElement).onclick = () => show('crowd', () => Promise.resolve(() => new Crowd()));
element('show-own', HTMLElement).onclick = () => chooser.click();
chooser.onchange = () => {
  takeFiles([...(chooser.files ?? [])].map((file) => [file.name, file]));
  chooser.value = '';
};
maps.onchange = ownForm.onsubmit = (event: Event) => {
  event.preventDefault();
  showOwn([maps.value]);
};

for (const type of ['dragover', 'dragleave', 'drop'] as const) {
  addEventListener(type, (event) => {
    if (event.dataTransfer?.types.includes('Files')) {
      event.preventDefault();
      document.body.classList.toggle('dragging', type === 'dragover');
      if (type === 'drop') {
        droppedFiles(event.dataTransfer).then(takeFiles, showError);
      }
    }
  });
}
addEventListener('error', (event) => showError(event.message));

let lastTime: number | undefined;
requestAnimationFrame(function frame(time) {
  requestAnimationFrame(frame);
  const elapsed = (time - (lastTime ?? time)) / 1000;
  lastTime = time;
  setText('status', current?.frame(elapsed) ?? 'Loading…');
});

showDemo('cliffs');
