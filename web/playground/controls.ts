// The keyboard, the touch buttons and the pointer.
import type { Runner, Vec2 } from 'solid2d';
import { focusStage, stage } from './page.js';

export const Button = { left: 1, right: 2, up: 4, down: 8, jump: 16, restart: 32, dash: 64, grab: 128 } as const;

const keys: Partial<Record<string, number>> = {
  ArrowLeft: Button.left,
  KeyA: Button.left,
  ArrowRight: Button.right,
  KeyD: Button.right,
  ArrowUp: Button.up,
  KeyW: Button.up,
  ArrowDown: Button.down,
  KeyS: Button.down,
  Space: Button.jump,
  KeyZ: Button.jump,
  KeyX: Button.dash,
  ShiftLeft: Button.dash,
  KeyC: Button.grab,
  KeyR: Button.restart,
};

const held = new Map<unknown, number>();
let tapped = 0;

function press(source: unknown, button: number): void {
  held.set(source, button);
  tapped |= button;
}

/** Those that are down, and those that went down and up again since the last call. */
export function takeButtons(): number {
  const buttons = [...held.values()].reduce((all, button) => all | button, tapped);
  tapped = 0;
  return buttons;
}

addEventListener('keydown', (event) => {
  const button = keys[event.code];
  const forThePage = event.target !== stage && event.target !== document.body;
  if (button && !forThePage && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    press(event.code, button);
  }
});
addEventListener('keyup', (event) => held.delete(event.code));
addEventListener('blur', () => held.clear());

// After a click on a control the keys go back to the game. Someone who came by the Tab key keeps them.
addEventListener('pointerup', ({ target }) => {
  if (target instanceof Element && target.closest('button, .switch, #sliders')) {
    setTimeout(focusStage);
  }
});

addEventListener('submit', focusStage);
addEventListener('change', ({ target }) => {
  if (target instanceof HTMLSelectElement) {
    focusStage();
  }
});

export function isTopDown({ mode }: Runner): boolean {
  return mode === 'slide' || mode === 'rpg';
}

/** Shows the hints and the touch buttons for what this runner can do. */
export function showAbilities(runner: Runner): void {
  const jumps = !isTopDown(runner);
  const abilities: Record<string, boolean> = {
    walk: !jumps,
    jump: jumps,
    climb: jumps && runner.climbSpeed > 0,
    wallJump: jumps && runner.wallJump.up > 0,
    grab: jumps && runner.wallClimbSpeed > 0,
    dash: runner.dashSpeed > 0,
  };
  for (const hint of document.querySelectorAll<HTMLElement>('[data-ability]')) {
    hint.hidden = !abilities[hint.dataset.ability ?? ''];
  }
  stage.ariaLabel = `The game. The arrow keys move${jumps ? ' and the space bar jumps' : ''}.`;
}

for (const pad of document.querySelectorAll<HTMLElement>('[data-button]')) {
  pad.onpointerdown = () => press(pad, Button[pad.dataset.button as keyof typeof Button]);
  pad.onpointerup = pad.onpointerleave = pad.onpointercancel = () => held.delete(pad);
  pad.oncontextmenu = (event) => event.preventDefault();
}

let onStage: Vec2 | undefined;
stage.onpointermove = stage.onpointerdown = (event) => (onStage = { x: event.offsetX, y: event.offsetY });
stage.onpointerleave = (event) => (onStage = event.pointerType === 'touch' ? onStage : undefined);

/** In the canvas's own pixels, which the page centres and scales to fit. */
export function pointer(): Vec2 | undefined {
  const { width, height, clientWidth, clientHeight } = stage;
  const scale = Math.max(width / clientWidth, height / clientHeight);
  return (
    onStage && {
      x: (onStage.x - clientWidth / 2) * scale + width / 2,
      y: (onStage.y - clientHeight / 2) * scale + height / 2,
    }
  );
}
