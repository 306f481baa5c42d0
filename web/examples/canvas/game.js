import { FixedStep, loadLevel, Runner, Shape, World } from 'solid2d';

const level = await loadLevel('../../demo/cliffs.tmx');
const world = new World(level);
const hero = world.add({ type: 'character', position: level.spawn, shape: Shape.footprint(10, 14) });
const runner = Runner.precision();
const images = level.images.map(({ path }) => Object.assign(new Image(), { src: path }));

const [left, right, up, down, jump] = [1, 2, 4, 8, 16];
/** @type {Record<string, number>} */
const keys = { ArrowLeft: left, ArrowRight: right, ArrowUp: up, ArrowDown: down, Space: jump };
let buttons = 0;
onkeydown = onkeyup = (event) => {
  if (event.code in keys) {
    event.preventDefault();
    buttons = event.type === 'keydown' ? buttons | keys[event.code] : buttons & ~keys[event.code];
  }
};

const context = /** @type {CanvasRenderingContext2D} */ (document.querySelector('canvas')?.getContext('2d'));
const status = /** @type {HTMLOutputElement} */ (document.querySelector('output'));
const clock = new FixedStep();
let last = 0;

requestAnimationFrame(function frame(now) {
  clock.advance(world, (now - last) / 1000, buttons, (dt, held) => {
    const inputX = Math.sign(held & right) - Math.sign(held & left);
    const inputY = Math.sign(held & down) - Math.sign(held & up);
    runner.move(world, hero, { inputX, inputY, jump: (held & jump) !== 0 }, dt);
  });
  last = now;

  const scale = context.canvas.width / level.bounds.width;
  context.reset();
  context.scale(scale, scale);
  context.imageSmoothingEnabled = false;
  const scenery = level.sprites(level.bounds).filter(({ object }) => object < 0);
  for (const { image, source, origin, xEdge, yEdge } of scenery) {
    context.save();
    context.transform(xEdge.x, xEdge.y, yEdge.x, yEdge.y, origin.x, origin.y);
    context.drawImage(images[image], source.x, source.y, source.width, source.height, 0, 0, 1, 1);
    context.restore();
  }
  world.drawDebug(context);
  status.textContent = `x ${hero.position.x.toFixed(1)} · y ${hero.position.y.toFixed(1)}`;
  requestAnimationFrame(frame);
});
