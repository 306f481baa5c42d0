// Chromium, and servers for it on 127.0.0.1.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { preview } from 'vite';

export const root = fileURLToPath(new URL('../../', import.meta.url));

export function launch() {
  const onPath = process.env.PATH?.split(path.delimiter).map((folder) => path.join(folder, 'chromium'));
  const executablePath = process.env.CHROMIUM ?? onPath?.find((file) => fs.existsSync(file));
  if (!executablePath) {
    throw new Error('There is no chromium on the PATH. Install it, or set CHROMIUM to a browser like it.');
  }
  const flags = ['gpu', 'quic', 'background-networking', 'component-update', 'sync'].map((what) => `--disable-${what}`);
  return chromium.launch({ executablePath, args: [...flags, '--no-first-run'] });
}

/** Serves a folder as it is. @param {string} folder */
export async function serve(folder) {
  const address = { host: '127.0.0.1', port: 0 };
  const server = await preview({ configFile: false, logLevel: 'error', build: { outDir: folder }, preview: address });
  return { url: server.resolvedUrls?.local[0], close: () => server.close() };
}

/** @param {string} folder */
export async function openSite(folder) {
  const browser = await launch();
  const server = await serve(folder);
  /** What the pages threw and did not catch. @type {Error[]} */
  const errors = [];
  return {
    errors,
    /** @type {(address: string, options?: import('playwright-core').BrowserContextOptions) => Promise<import('playwright-core').Page>} */
    open: async (address, options) => {
      const page = await browser.newPage(options);
      page.setDefaultTimeout(Number(process.env.PAGE_TIMEOUT ?? 90_000));
      page.on('pageerror', (error) => errors.push(error));
      await page.goto(server.url + address);
      return page;
    },
    close: () => Promise.all([browser.close(), server.close()]),
  };
}
