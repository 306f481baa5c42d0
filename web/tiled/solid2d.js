// A Tiled extension: checks each map as it is saved, and lists the findings in View > Views and Toolbars > Issues.
// Copy this file into the folder that Preferences > Plugins opens. Tiled's engine knows no JavaScript after 2016.
/* global tiled, Process, Qt */
(function () {
  // How solid2d is started here: ['python', '-m', 'solid2d'] and ['node', '.../solid2d/dist/bin.js'] will do too.
  const command = ['solid2d'];
  // Tiled waits for the check, so the search is kept short. Add your game's flags, unless a rules file has them.
  const flags = ['--budget', '300000'];

  /**
   * @typedef {{ kind: string, severity: string, at: number[], message: string, fix: string, layer?: string,
   *   cell?: number[], object?: string }} Finding
   */

  /**
   * @param {string} path
   * @returns {{ findings: Finding[], notes: string[], warnings: string[] }}
   */
  function reportOn(path) {
    const process = new Process();
    try {
      const words = command.slice(1).concat(['check', '--json'], flags, ['--', path]);
      if (!process.start(command[0], words)) {
        throw new Error(`cannot start ${command[0]}: install it, or change \`command\` in the extension solid2d.js`);
      }
      if (!process.waitForFinished(30000)) {
        throw new Error('the check took more than 30 s');
      }
      if (process.exitCode > 1) {
        throw new Error(process.readStdErr().trim());
      }
      return JSON.parse(process.readStdOut());
    } finally {
      process.close();
    }
  }

  /**
   * @param {any} parent A map or a group.
   * @returns {any[]} Its layers, with groups flattened.
   */
  function layersOf(parent) {
    let layers = [];
    for (let i = 0; i < parent.layerCount; i++) {
      const layer = parent.layerAt(i);
      layers = layers.concat(layer.isGroupLayer ? layersOf(layer) : [layer]);
    }
    return layers;
  }

  /**
   * @param {string} path The map is opened by it, since it may have been closed.
   * @param {Finding} finding
   */
  function show(path, finding) {
    const map = tiled.open(path);
    const layer = layersOf(map).find((each) => each.name === finding.layer);
    if (layer) {
      map.currentLayer = layer;
    }
    if (finding.cell) {
      map.selectedArea.set(Qt.rect(finding.cell[0], finding.cell[1], 1, 1));
    } else if (layer && layer.isObjectLayer) {
      map.selectedObjects = layer.objects.filter((object) => String(object.id) === finding.object);
    }
    tiled.mapEditor.currentMapView.centerOn(finding.at[0], finding.at[1]);
  }

  /** @param {any} asset */
  function check(asset) {
    const path = asset.fileName;
    if (!asset.isTileMap || !/\.(tmx|tmj|json)$/i.test(path)) {
      return;
    }
    const title = `solid2d: ${path.split('/').pop()}`;
    try {
      const report = reportOn(path);
      for (const finding of report.findings) {
        const place = finding.cell
          ? `cell (${finding.cell.join(', ')})`
          : `pixel (${finding.at.map(Math.round).join(', ')})`;
        const text = `${title}: ${place}: ${finding.message} [${finding.kind}]. Fix: ${finding.fix}`;
        tiled[finding.severity === 'error' ? 'error' : 'warn'](text, () => show(path, finding));
      }
      report.warnings.forEach((warning) => tiled.warn(`${title}: ${warning}`, () => tiled.open(path)));
      // A script cannot take an issue back, so this line in the console is what says that a map is now clean.
      tiled.log([`${title}: findings: ${report.findings.length}`].concat(report.notes).join('; '));
    } catch (error) {
      tiled.warn(`${title} was not checked: ${error.message}`, () => tiled.open(path));
    }
  }

  tiled.assetSaved.connect(check);
})();
