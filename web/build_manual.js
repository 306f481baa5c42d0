// Turns the manual into pages for the site: node web/build_manual.js FOLDER, from the root of the checkout.
import fs from 'node:fs';
import path from 'node:path';
import { Marked } from 'marked';

const [folder] = process.argv.slice(2);
const style = `:root { color-scheme: dark } body { max-width: 56rem; margin: 2rem auto; padding: 0 1rem; background: #14121f;
  color: #ece9f7; font: 16px/1.55 system-ui, sans-serif } a { color: #ffc65a } img { max-width: 100% } code { color: #b8e6ff }
  pre { overflow: auto; padding: 0.75rem; background: #0e0c17 } table { display: block; overflow: auto; border-collapse: collapse }
  td, th { padding: 0.3rem 0.6rem; border: 1px solid #332e4b; text-align: left; vertical-align: top }`;

/** Anchors are made as a repository's host makes them. */
const markdown = new Marked({
  renderer: {
    heading({ tokens, text, depth }) {
      const id = text
        .toLowerCase()
        .replace(/[^\w\- ]/g, '')
        .replaceAll(' ', '-');
      return `<h${depth} id="${id}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
    },
  },
});

function write(file, content) {
  fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
  fs.writeFileSync(path.join(folder, file), content);
}

/** Pictures and sources are copied beside the pages, and sources are named as text so that a browser shows them. */
function follow(page, address) {
  const [target, anchor] = address.split('#');
  const file = path.join(path.dirname(page), target);
  if (target.endsWith('.md')) {
    pages.add(file);
    return target.replace(/md$/, 'html') + (anchor ? `#${anchor}` : '');
  }
  if (!target || !fs.statSync(file, { throwIfNoEntry: false })?.isFile()) {
    return address;
  }
  const ending = /\.(png|gif|svg)$/.test(target) ? '' : '.txt';
  write(file + ending, fs.readFileSync(file));
  return target + ending;
}

const pages = new Set(['README.md']);
for (const page of pages) {
  const body = markdown
    .parse(fs.readFileSync(page, 'utf8'))
    .replace(/ (href|src)="([^":]+)"/g, (_, name, address) => ` ${name}="${follow(page, address)}"`);
  const up = '../'.repeat(page.split(path.sep).length - 1);
  const head = `<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>solid2d</title>`;
  const links = `<a href="${up}../">Playground</a> · <a href="${up}README.html">Manual</a>`;
  write(page.replace(/md$/, 'html'), `<!doctype html><html lang="en">${head}<style>${style}</style>${links}${body}`);
}
