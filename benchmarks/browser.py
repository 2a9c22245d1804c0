"""The single file in Chromium, beside bare Pyodide served from loopback."""

import shutil
import subprocess
import sys
import tarfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median, quantiles
from threading import Thread

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.process import ROOT
from sitebuild.downloads import fetch_all

STARTS = 11
# Each gives the milliseconds since the page was opened, or since the change.
_FIRST_ANSWER = "document.querySelector('#summary h2') && performance.now()"
_FIRST_SCREEN = """new MutationObserver(() => {
  if (document.getElementById("ask")) window.shownAt ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""
_BARE = """<script type="module">
import { loadPyodide } from "./pyodide.mjs";
(await loadPyodide()).runPython("1 + 1");
window.readyAt = performance.now();
</script>"""
_LATER_ANSWER = """async (address) => {
  const start = performance.now();
  location.hash = address;
  const changes = { childList: true, characterData: true, subtree: true };
  await new Promise((resolve) => new MutationObserver(resolve).observe(document.body, changes));
  return performance.now() - start;
}"""
LATER = [
    address
    for size in range(150, 1000, 100)
    for address in (
        f"/?feat=swim&distance={size}&swimming=12",
        f"/?feat=run&distance={size}&ht=11",
        f"/?feat=climb&height={size // 20}&surface=cliff&climbing=13",
        f"/?feat=lift&weight={size // 10}",
    )
]


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def _when(page: Page, condition: str) -> float:
    return page.wait_for_function(condition, polling=10, timeout=120_000).json_value() / 1000


def _tab_megabytes(browser: Browser) -> float:
    """The largest renderer's own share of memory, its worker included."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    rollups = [Path(f"/proc/{each['id']}/smaps_rollup") for each in processes if each["type"] == "renderer"]
    return max(int(path.read_text().split("Pss:")[1].split()[0]) for path in rollups) / 1000


def measure(scratch: Path) -> None:
    subprocess.run([sys.executable, "-m", "sitebuild", scratch], cwd=ROOT, check=True, capture_output=True)
    with tarfile.open(fetch_all().pyodide) as package:
        package.extractall(scratch, filter="data")
    (scratch / "package/index.html").write_text(_BARE)
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=scratch / "package"))
    Thread(target=server.serve_forever, daemon=True).start()
    file = scratch / "Karada.html"
    bare, screens, answers, later, memory = [], [], [], [], []
    with sync_playwright() as playwright:
        for _ in range(STARTS):
            with playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser:
                page = browser.new_page()
                page.goto(f"http://127.0.0.1:{server.server_port}/", wait_until="commit")
                bare.append(_when(page, "window.readyAt"))
            with playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser:
                page = browser.new_page()
                page.add_init_script(_FIRST_SCREEN)
                page.goto(f"{file.as_uri()}#/?feat=swim&distance=200m&swimming=12", wait_until="commit")
                answers.append(_when(page, _FIRST_ANSWER))
                screens.append(_when(page, "window.shownAt"))
                later += [page.evaluate(_LATER_ANSWER, address) for address in LATER]
                memory.append(_tab_megabytes(browser))
    server.shutdown()
    print(f"file {file.stat().st_size / 1e6:.1f} MB, tab {max(memory):.0f} MB")
    print(f"bare Pyodide {median(bare):.2f} s, first screen {median(screens):.2f} s")
    print(f"first answer {median(answers):.2f} s, {median(answers) / median(bare):.2f} of bare Pyodide")
    print(f"later answers: median {median(later):.0f} ms, 95% within {quantiles(later, n=20)[-1]:.0f} ms")
