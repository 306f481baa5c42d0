// The page's elements. Whatever comes from a level is put on it as text, never as HTML.

export function element<T extends HTMLElement>(id: string, Type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof Type)) {
    throw new Error(`the page has no ${Type.name} called ${id}`);
  }
  return found;
}

export function make<K extends keyof HTMLElementTagNameMap>(tag: K, text = ''): HTMLElementTagNameMap[K] {
  return Object.assign(document.createElement(tag), { textContent: text });
}

export function button(text: string, onClick: () => void): HTMLButtonElement {
  return Object.assign(make('button', text), { type: 'button', onclick: onClick });
}

export function setText(id: string, text: string): void {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) {
    target.textContent = text;
  }
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (text.endsWith('.') ? '' : '.');
}

export function showPanel(name: string): void {
  for (const tab of document.querySelectorAll<HTMLElement>('[data-panel]')) {
    tab.ariaPressed = String(tab.dataset.panel === name);
    element(`${tab.dataset.panel}-panel`, HTMLElement).hidden = tab.dataset.panel !== name;
  }
}

export function showError(error: unknown): void {
  setText('error', error instanceof Error ? error.message : String(error));
}

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext('2d');
  if (!context) {
    throw new Error('this browser has no 2D canvas');
  }
  return context;
}

/** Strokes the path with a dark edge, so that it shows on any art. */
export function strokeMark(context: CanvasRenderingContext2D, color: string, pixel: number): void {
  for (const [strokeStyle, width] of [
    ['#14121f', 4],
    [color, 2],
  ] as const) {
    Object.assign(context, { strokeStyle, lineWidth: width * pixel }).stroke();
  }
}

export const stage = element('stage', HTMLCanvasElement);

/** Gives the keys back to the game. */
export function focusStage(): void {
  stage.focus({ preventScroll: true });
}

export function resizeStage(width: number, height: number): void {
  if (stage.width !== width || stage.height !== height) {
    Object.assign(stage, { width, height });
  }
}

/** What the stage shows. */
export interface Show {
  /** Lets `elapsed` seconds pass, and draws. Returns the line for the stage's corner. */
  frame(elapsed: number): string;
  dispose(): void;
}
