"""Saves a map in the real Tiled, offscreen and with no network, and reads what the extension reports."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).parents[2]
COMMAND = Path(sys.argv.pop(1)).resolve()

# No script can read the Issues view, so the extension gets a `tiled` that notes each issue as it passes it on.
DRIVER = """
const issues = [];
const noting = (severity) => (text, click) => { issues.push({ severity, text, click }); tiled[severity](text, click); };
const watched = { error: noting('error'), warn: noting('warn'), log: (text) => issues.push({ severity: 'log', text }),
                  open: (path) => tiled.open(path), assetSaved: tiled.assetSaved,
                  get mapEditor() { return tiled.mapEditor; } };
new Function('tiled', SOURCE)(watched);
tiled.activeAssetChanged.connect((map) => {
  let result = { issues };
  try {
    map.setProperty('edited', true);
    tiled.trigger('Save');
    issues[0].click();
    const area = map.selectedArea.boundingRect;
    result.shown = [map.currentLayer.name, area.x, area.y, area.width, area.height];
  } catch (error) {
    result.error = String(error);
  }
  const file = new TextFile(RESULT, TextFile.WriteOnly);
  file.write(JSON.stringify(result));
  file.commit();
});
"""


class Extension(unittest.TestCase):
    def save_in_tiled(self, programs):
        home = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, home)
        level = shutil.copy(ROOT / "tests/check/cellar.tmx", home / "my $(cellar); é.tmx")
        result = home / "result.json"
        extensions = home / "config/tiled/extensions"
        extensions.mkdir(parents=True)
        source = (ROOT / "web/tiled/solid2d.js").read_text()
        driver = DRIVER.replace("RESULT", json.dumps(str(result))).replace("SOURCE", json.dumps(source))
        (extensions / "driver.js").write_text(driver)
        environment = {"HOME": home, "XDG_CONFIG_HOME": home / "config", "XDG_RUNTIME_DIR": home, "PATH": programs}
        environment |= {"QT_QPA_PLATFORM": "offscreen", "LANG": "C.UTF-8"}
        # Tiled asks its site for news as it starts.
        offline = [shutil.which("unshare"), "--net", *([] if os.geteuid() == 0 else ["--map-root-user"])]
        with subprocess.Popen([*offline, shutil.which("tiled"), "--new-instance", level], env=environment) as tiled:
            deadline = time.monotonic() + 120
            while not result.exists() and tiled.poll() is None and time.monotonic() < deadline:
                time.sleep(0.05)
            tiled.kill()
        outcome = json.loads(result.read_text())
        self.assertNotIn("error", outcome)
        return outcome

    def test_a_finding_becomes_an_issue_that_leads_to_its_cell(self):
        outcome = self.save_in_tiled(COMMAND.parent)
        ghost, log = outcome["issues"]
        self.assertEqual(ghost["severity"], "error")
        self.assertRegex(ghost["text"], r"^solid2d: my \$\(cellar\); é\.tmx: cell \(7, 3\): .*\[ghost\]\. Fix: ")
        self.assertIn("findings: 1", log["text"])
        self.assertEqual(outcome["shown"], ["Art", 7, 3, 1, 1])

    def test_it_says_so_when_the_command_is_missing(self):
        (issue,) = self.save_in_tiled(ROOT / "docs")["issues"]
        self.assertIn("was not checked: cannot start solid2d", issue["text"])


unittest.main()
