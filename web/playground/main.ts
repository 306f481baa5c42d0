// Chooses what the stage shows, and runs it.
import { version } from 'solid2d';
import { Crowd } from './crowd.js';
import { chosenFile, droppedFiles, mapsAmong, OwnFiles, type GivenFile } from './own_files.js';
import { element, focusStage, setText, showError, type Show } from './page.js';
import { checkUsed, demoProject, Inbox, load, type Loaded, type Project } from './project.js';
import { Workbench } from './workbench.js';

const maps = element('map', HTMLSelectElement);
const levels = element('level', HTMLSelectElement);
const chooser = element('files', HTMLInputElement);

const inbox = new Inbox();
const demos: Record<string, Project> = { cliffs: demoProject('cliffs'), grove: demoProject('grove') };
let current: { name: string; show: Show; loaded?: Loaded } | undefined;
let latestRequest = 0;

const workbench = new Workbench((change) => {
  const { name, loaded } = current ?? {};
  if (name && loaded) {
    walk(name, async () => load(await change(loaded)));
  }
});

function begin(name: string, show: Show, loaded?: Loaded): void {
  current?.show.dispose();
  current = { name, show, loaded };
  setText('error', '');
  document.body.classList.toggle('crowd', name === 'crowd');
  element('own-level', HTMLElement).hidden = name !== 'own';
  document
    .querySelectorAll('nav [aria-pressed]')
    .forEach((tab) => (tab.ariaPressed = String(tab.id === `show-${name}`)));
}

function listMaps({ files, map }: Project & { files: OwnFiles }): void {
  maps.replaceChildren(...mapsAmong(files.paths).map((path) => new Option(path, path, false, path === map)));
  element('show-own', HTMLElement).hidden = element('own-level', HTMLElement).hidden = false;
}

function listLevels({ level }: Loaded): void {
  const { chosen, all } = level.choices;
  const names = chosen === '' ? ['', ...all] : all;
  levels.replaceChildren(...names.map((name) => new Option(name || 'All its maps', name, false, name === chosen)));
  levels.hidden = all.length === 0;
}

/** Shows the level, unless something else has been asked for meanwhile. If it fails, what was there stays. */
function walk(name: string, prepare: () => Promise<Loaded>): void {
  const request = ++latestRequest;
  const start = (loaded: Loaded) => {
    begin(name, workbench.open(loaded), loaded);
    const { project } = loaded;
    if (project.files instanceof OwnFiles) {
      inbox.project = { ...project, files: project.files };
      listLevels(loaded);
    } else {
      demos[name] = project;
    }
  };
  prepare()
    .then((loaded) => request === latestRequest && start(loaded))
    .catch((error: unknown) => request === latestRequest && showError(error));
}

/** The choice is kept even if it does not load, so that the file which it lacks can follow. */
function walkOwn(change: Partial<Pick<Project, 'map' | 'level'>> = {}): void {
  const project = (inbox.project &&= { ...inbox.project, ...change });
  if (project) {
    walk('own', () => load(project));
  }
}

function takeFiles(given: GivenFile[]): void {
  walk('own', async () => {
    const { project, hasNewMap } = await inbox.take(given);
    listMaps(project);
    focusStage();
    const loaded = await load(project);
    if (!hasNewMap) {
      checkUsed(project.files, project.map);
    }
    return loaded;
  });
}

for (const name of Object.keys(demos)) {
  element(`show-${name}`, HTMLElement).onclick = () => walk(name, () => load(demos[name]));
}
element('show-crowd', HTMLElement).onclick = () => {
  latestRequest++;
  workbench.close();
  begin('crowd', new Crowd());
};
element('show-own', HTMLElement).onclick = element('reload', HTMLElement).onclick = () => walkOwn();
element('open', HTMLElement).onclick = () => chooser.click();
chooser.onchange = () => {
  takeFiles([...(chooser.files ?? [])].map(chosenFile));
  chooser.value = '';
};
maps.onchange = () => walkOwn({ map: maps.value, level: '' });
levels.onchange = () => walkOwn({ level: levels.value });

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
  // A page that was hidden has not been playing.
  const elapsed = Math.min((time - (lastTime ?? time)) / 1000, 1);
  lastTime = time;
  setText('status', current?.show.frame(elapsed) ?? 'Loading…');
});

setText('install', `npm install ${new URL(`solid2d-${version}.tgz`, location.href).href}`);
walk('cliffs', () => load(demos.cliffs));
