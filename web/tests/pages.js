// Opens the site for a file of tests, and drives its pages. Screenshots go to build/screenshots.
import assert from 'node:assert/strict';
import { after, afterEach } from 'node:test';
import { openSite, root } from './browser.js';

export const site = await openSite(`${root}build/site`);
after(() => site.close());
afterEach(() => assert.deepEqual(site.errors.splice(0), []));

export async function open(context, address, options) {
  const page = await site.open(address, { viewport: { width: 1280, height: 800 }, ...options });
  context.after(() => page.close());
  return page;
}

export const photograph = (page, name) => page.screenshot({ path: `${root}build/screenshots/${name}.png` });
export const see = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

/** Waits until the place that the page shows passes a test, which is given as text in terms of x and y. */
export function heroReaches(page, condition) {
  return page.waitForFunction(`((_, x, y) => ${condition})(
    ...(/x (\\S+) · y (\\S+)/.exec(document.querySelector('output').textContent) ?? []).map(Number))`);
}

export async function holdUntil(page, key, wait) {
  await page.keyboard.down(key);
  await (typeof wait === 'string' ? heroReaches(page, wait) : wait());
  await page.keyboard.up(key);
}
