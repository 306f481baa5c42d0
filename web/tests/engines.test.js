// Firefox and WebKit replay the portability scenes. Neither is driven: the page posts its hashes to the test's server.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { root } from './browser.js';
import { nativeFrames } from './worlds.js';

const scenes = fs.readdirSync(`${root}tests/portability/scenes`).map((name) => `tests/portability/scenes/${name}`);

const page = `<!doctype html><script type="module">
  const found = {};
  try {
    const { runScene } = await import('/dist/solid2d.js');
    for (const scene of ${JSON.stringify(scenes)}) {
      found[scene] = (await runScene(scene)).map(({ hash }) => hash);
    }
  } catch (error) {
    found.error = String(error);
  }
  fetch('/', { method: 'POST', body: JSON.stringify(found) });
</script>`;

/** Each gives the command that opens an address, with `home` as its folder. */
const engines = {
  Firefox(address, home) {
    // It calls on its makers as it starts. With this server for a proxy, nothing leaves the machine.
    const { hostname, port } = new URL(address);
    const proxy = { type: 1, http: hostname, http_port: +port, ssl: hostname, ssl_port: +port, failover_direct: false };
    const lines = Object.entries({ ...proxy, allow_bypass: false }).map(
      ([name, value]) => `user_pref("network.proxy.${name}", ${JSON.stringify(value)});\n`,
    );
    fs.writeFileSync(path.join(home, 'user.js'), lines.join(''));
    return ['firefox-esr', '--headless', '--profile', home, address];
  },
  WebKit(address) {
    const files = execFileSync('dpkg-query', ['--listfiles', 'libwebkit2gtk-4.1-0'], { encoding: 'utf8' });
    return ['xvfb-run', '--auto-servernum', files.match(/^.*\/MiniBrowser$/m)[0], address];
  },
};

async function answer(request, response) {
  const file = path.join(root, path.normalize(request.url));
  if (request.url === '/' && request.method === 'POST') {
    this.emit('hashes', await json(request));
    response.end();
  } else if (request.url === '/') {
    response.writeHead(200, { 'content-type': 'text/html' }).end(page);
  } else if (/^\/(dist|tests\/portability)\//.test(path.normalize(request.url)) && fs.existsSync(file)) {
    response.writeHead(200, { 'content-type': 'text/javascript' }).end(fs.readFileSync(file));
  } else {
    response.writeHead(404).end();
  }
}

for (const [name, commandFor] of Object.entries(engines)) {
  test(`the portability scenes give the same hashes natively and in ${name}`, { timeout: 300_000 }, async (context) => {
    const server = http.createServer(answer).listen(0, '127.0.0.1');
    context.after(() => server.close().closeAllConnections());
    await once(server, 'listening');

    const home = fs.mkdtempSync(path.join(os.tmpdir(), 'solid2d-'));
    const [program, ...options] = commandFor(`http://127.0.0.1:${server.address().port}/`, home);
    const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home };
    const browser = spawn(program, options, { env, detached: true, stdio: 'ignore' });
    const ended = once(browser, 'exit');
    context.after(async () => {
      if (browser.exitCode === null) {
        process.kill(-browser.pid);
        await ended;
      }
      fs.rmSync(home, { recursive: true, force: true, maxRetries: 10 });
    });

    const [found] = await Promise.race([once(server, 'hashes'), ended.then(() => [{ error: `${program} ended` }])]);
    const nativeHashes = (scene) => nativeFrames(root + scene).map(({ hash }) => hash);
    assert.ok(scenes.length > 0);
    assert.deepEqual(found, Object.fromEntries(scenes.map((scene) => [scene, nativeHashes(scene)])));
  });
}
