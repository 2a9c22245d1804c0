"""The single file and the static site, as built into the folder that KARADA_SITE names."""

import io
import json
import os
import re
import shlex
import shutil
import tarfile
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from zipfile import ZipFile
from zoneinfo import ZoneInfo

import openpyxl
import pytest
from browser_support import PHONE, button, chromium, open_fold, press, serious_violations, settled, unfold
from playwright.sync_api import expect
from support import DATA, ROOT, holds
from test_cases import CASES

SITE = Path(os.environ.get("KARADA_SITE", "")).absolute()
FILE = (SITE / "Karada.html").as_uri()
pytestmark = [
    pytest.mark.browser,
    pytest.mark.skipif("KARADA_SITE" not in os.environ, reason="KARADA_SITE does not name a built site"),
]


@pytest.fixture(scope="module")
def engine():
    with chromium() as found:
        yield found


@pytest.fixture
def browser(engine, tmp_path):
    """Each use starts the browser anew, on the same profile."""
    kind, options = engine

    @contextmanager
    def started(**more):
        faults = []
        settings = {"viewport": PHONE, "locale": "en-GB", "timezone_id": "Asia/Tokyo", "offline": True} | more
        with kind.launch_persistent_context(tmp_path / "profile", **options, **settings) as context:
            context.on("weberror", lambda fault: faults.append(fault.error))
            yield context
        assert not faults

    return started


def opened(context, address):
    page = context.new_page()
    page.goto(address)
    expect(page.locator("html")).not_to_have_class(re.compile("starting|unable"), timeout=60_000)
    settled(page)
    return page


def go(page, address):
    page.evaluate(
        "(address) => { location.hash = address; }", address
    )  # which marks the screen stale at once
    settled(page)


def say(page, line):
    go(page, "/?say=1d6")
    page.get_by_label("One line, as in chat").fill(line)
    press(page, "Go")


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("link", name=name).first.click()
    return Path(download.value.path())


@contextmanager
def hosted(folder):
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder))
    Thread(target=server.serve_forever, daemon=True).start()
    with server:
        yield f"http://127.0.0.1:{server.server_port}/games/karada/"
        server.shutdown()


def play_an_evening(page, folder):
    book = openpyxl.Workbook()
    for row in (["Name", "ST", "DX", "HT", "Swimming"], ["Xenia", 12, 11, 13, 13]):
        book.active.append(row)
    book.save(folder / "more.xlsx")
    go(page, "/party")
    unfold(page)
    page.locator("#field-files").set_input_files([DATA / "typed/party_excel.csv", folder / "more.xlsx"])
    press(page, "Read the sheets")
    press(page, "Add to the party")
    go(page, "/?feat=swim&distance=200m&who=Xenia")
    press(page, re.compile("^Use own dice"))
    for total in (9, 16, 16):
        page.get_by_label("Or your own 3D6").fill(str(total))
        press(page, "Enter")
    expect(page.locator("#result")).to_contain_text("fatigue 2")


def finds_it_all_again(page, karada, campaign):
    expect(page.locator("#party")).to_contain_text(re.compile("アキラ.*Xenia.*FP 10/12", re.DOTALL))
    shutil.copy(downloaded(page, "Save to a file"), campaign)
    assert ("アキラ" in karada.party(), karada.party()["Xenia"]["fatigue"]) == (True, 2)
    logged = datetime.fromisoformat(karada.json("log")["entries"][0]["at"])
    assert logged.utcoffset() == datetime.now(ZoneInfo("Asia/Tokyo")).utcoffset()


def test_the_file_is_small():
    assert (SITE / "Karada.html").stat().st_size < 15_000_000


def test_the_file_keeps_an_evening(browser, tmp_path, karada, campaign):
    with browser() as context:
        play_an_evening(opened(context, FILE), tmp_path)
    with browser() as context:
        page = opened(context, (SITE / "index.html").as_uri())  # which leads to the file
        finds_it_all_again(page, karada, campaign)
        assert serious_violations(page) == []
        assert "Mozilla Public License" in downloaded(page, "Licences").read_text("utf-8")

        karada.text("party remove Xenia")
        page.locator("#field-campaign").set_input_files(campaign)
        for answer, count in (("dismiss", 1), ("accept", 0)):
            page.once("dialog", lambda dialog, answer=answer: getattr(dialog, answer)())
            press(page.locator("#campaign-file"), "Open")
            expect(page.locator("#party").get_by_text("Xenia")).to_have_count(count)


def test_a_draft_gives_way_to_another_tab_and_to_an_opened_file(browser, karada, party, campaign):
    with browser() as context:
        page, other = opened(context, f"{FILE}#/member?name=Edda"), opened(context, FILE)
        press(page, "Add to the party")
        for tab, st in ((page, "13"), (other, "15")):
            go(tab, "/member?member=1")
            tab.locator("#field-st").fill(st)
        page.locator("#field-dx").fill("19")
        press(other, "Save")
        page.reload()
        expect(page.locator("#field-st")).to_have_value("15", timeout=60_000)
        expect(page.locator(".save-bar li")).to_have_text(["DX: 19"])
        go(other, "/")
        other.locator("#field-campaign").set_input_files(campaign)
        other.once("dialog", lambda dialog: dialog.accept())
        press(other.locator("#campaign-file"), "Open")
        expect(page.locator("h1")).to_have_text("アキラ")
        expect(page.locator("#field-dx")).to_have_value(str(karada.party()["アキラ"]["dx"]))


def test_a_size_that_has_changed_is_not_rolled(browser):
    with browser() as context:
        page = opened(context, f"{FILE}#/?feat=jump&kind=running&dx=12&chance=70%25")
        expect(page.locator("#roll")).to_have_text("Roll for 4.34 m")
        page.locator("#field-chance").evaluate(
            """(field) => {
              field.value = "30%";
              field.dispatchEvent(new Event("input", { bubbles: true }));
              document.getElementById("roll").click();
            }"""
        )
        settled(page)
        expect(page.locator("#roll")).to_have_text(re.compile(r"Roll for (?!4\.34)"))


def test_the_site_works_offline_and_updates(browser, tmp_path, karada, campaign):
    folder = shutil.copytree(
        SITE, tmp_path / "www/games/karada", ignore=shutil.ignore_patterns("Karada.html")
    )
    with hosted(tmp_path / "www") as address, browser(offline=False) as context:
        page = opened(context, address)
        page.wait_for_function("navigator.serviceWorker.controller")
        assert (
            context.new_cdp_session(page).send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        )
        play_an_evening(page, tmp_path)
        for name, old, new in (
            ("index.html", "<head>", '<head id="newer">'),
            ("offline.js", '["', '["newer'),
        ):
            (folder / name).write_text((folder / name).read_text("utf-8").replace(old, new, 1), "utf-8")
        page.evaluate("""async () => {
              const taken = new Promise((resolve) => navigator.serviceWorker.oncontrollerchange = resolve);
              (await navigator.serviceWorker.ready).update();
              await taken;
            }""")
    with browser() as context:
        page = opened(context, address + "index.html")
        expect(page.locator("head")).to_have_id("newer")
        finds_it_all_again(page, karada, campaign)


def test_two_tabs_roll_different_dice_and_lose_nothing(browser):
    with browser() as context:
        tabs, rolls = [opened(context, FILE) for _ in range(2)], set()
        for tab in tabs:
            say(tab, "30d6")
            rolls.add(tab.locator("#said pre").inner_text())
        assert len(rolls) == 2
        say(tabs[0], "file:///C:/elsewhere/Karada.html#/member?name=Edda&st=11&hp=40")
        press(tabs[0], "Add to the party")
        for tab in tabs:
            go(tab, "/party")
        for tab in tabs:  # each taps when the other says so, and so both start from one revision
            tab.evaluate(
                """() => new BroadcastChannel("test").onmessage = () => document.querySelector("[value=hurt]").click()"""
            )
        for left in (38, 36, 34):
            tabs[0].evaluate("new BroadcastChannel('test').postMessage('now')")
            for tab in tabs:
                expect(tab.locator("#member-1")).to_contain_text(f"HP {left}/40")
                settled(tab)


@pytest.mark.parametrize("refusing", ["IDBFactory.prototype.open", "IDBObjectStore.prototype.put"])
def test_storage_that_is_refused_or_full_is_said_and_the_file_offered(browser, karada, campaign, refusing):
    with browser() as context:
        context.add_init_script(f"{refusing} = () => {{ throw new DOMException('', 'QuotaExceededError'); }}")
        page = opened(context, f"{FILE}#/member?name=Edda")
        press(page, "Add to the party")
        expect(page.locator("#unstored")).to_contain_text("changes will be lost")
        shutil.copy(downloaded(page, "Save to a file"), campaign)
    assert list(karada.party()) == ["Edda"]


def test_the_screen_comes_first_and_a_heavy_question_can_be_left(browser, karada):
    with browser() as context:
        # Python waits for its parts until the test lets them go.
        context.add_init_script("""const send = Worker.prototype.postMessage;
          const allowed = new Promise((resolve) => window.allow = resolve);
          Worker.prototype.postMessage = function (message) { allowed.then(() => send.call(this, message)); };""")
        page = context.new_page()
        page.goto(f"{FILE}#/?feat=swim&distance=200m&swimming=12&rules=drowning%3Dper-roll")
        expect(page.get_by_label("Swimming", exact=True)).to_have_value("12")
        expect(page.locator("#starting progress")).to_be_visible()
        expect(page.locator("#summary")).to_be_empty()
        open_fold(page, "#character")
        page.get_by_label("Load", exact=True).fill("30")
        page.evaluate("allow()")
        odds = karada.text("swim 200m --swimming 12 --load 30 --rule drowning=per-roll --odds").splitlines()[
            0
        ]
        expect(page.locator("#summary h2")).to_have_text(odds, timeout=60_000)
        with page.expect_worker():
            page.evaluate("location.hash = '/?feat=run&distance=200km&fp=10000'")
            page.wait_for_timeout(300)
            page.evaluate("location.hash = '/?feat=run&distance=200m'")
        expect(page.locator("#summary")).to_contain_text("Run 200 m")
        expect(button(page, "Roll")).to_be_visible()


WITHOUT_WASM_GC = """WebAssembly.Module = new Proxy(WebAssembly.Module, {
  construct(Module, [bytes]) {
    if (new TextDecoder().decode(bytes).includes("trampoline_call")) throw new WebAssembly.CompileError();
    return new Module(bytes);
  },
});"""


@pytest.mark.parametrize("has_wasm_gc", [True, False])
def test_the_browser_keeps_its_own_trampoline(browser, tmp_path, has_wasm_gc):
    """The builder's would be right for one of the two: Node 22 has WasmGC, and Node 20 has not."""
    file, start = tmp_path / "Karada.html", b'id="worker">'
    hiding = b"" if has_wasm_gc else WITHOUT_WASM_GC.encode()
    file.write_bytes((SITE / "Karada.html").read_bytes().replace(start, start + hiding, 1))
    with browser() as context:
        page = opened(context, f"{file.as_uri()}#/?feat=run&distance=200m")
        expect(page.locator("#summary")).to_contain_text("Run 200 m")
        trampoline = page.workers[0].evaluate(
            """python.then(({ _module: { HEAP32, __PyRuntime, __PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET } }) =>
              HEAP32[(__PyRuntime + HEAP32[__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4]) / 4])"""
        )
        assert bool(trampoline) == has_wasm_gc


@pytest.mark.parametrize("standalone", [None, "false", "true"])
def test_an_iphone_is_told_to_move_its_campaign_by_file(browser, standalone):
    with browser() as context:
        if standalone:
            context.add_init_script(f"navigator.standalone = {standalone}")
        page = opened(context, FILE)
        expect(page.get_by_text("does not come along")).to_be_visible(visible=standalone == "true")
        go(page, "/table")
        expect(page.locator("#campaign-file")).to_be_visible()
        expect(page.get_by_text("keeps a campaign apart")).to_be_visible(visible=bool(standalone))


def test_a_file_that_was_cut_short_says_so(browser, tmp_path):
    file = tmp_path / "Karada.html"
    file.write_bytes((SITE / "Karada.html").read_bytes()[:-1000])
    with browser() as context:
        page = context.new_page()
        page.goto(file.as_uri())
        expect(page.locator("#incomplete")).to_be_visible()


def test_an_old_browser_gets_a_sentence(browser):
    with browser() as context:
        context.add_init_script("delete window.DecompressionStream")
        page = context.new_page()
        page.goto(FILE)
        assert re.fullmatch("この環境では.*Karada cannot run here.*", page.inner_text("body"), re.DOTALL)


COMMAND_LINE = """
import contextlib, io, json, sys, karada
sys.path += ["/tests.zip", "/python_stdlib.zip"]
karada.__path__.append("/tests.zip/karada")
from karada.cli.program import run

def ran(arguments, files):
    for name, text in files.items():
        with open(name, "w", encoding="utf-8") as file:
            file.write(text)
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8") for _ in range(2))
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        code = run(arguments)
    out.flush()
    err.flush()
    return code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode()

json.dumps([ran(*each) for each in json.loads(open("/lines.json").read())])
"""


def test_the_worked_cases_and_every_kind_of_sheet_inside_the_built_file(browser, karada):
    """The command line is not in the file, so it is handed in."""
    sheets = [path for folder in ("typed", "programs") for path in sorted((DATA / folder).iterdir())]
    added = io.BytesIO()
    with ZipFile(added, "w") as archive:
        for path in (ROOT / "src/karada/cli").glob("*.py"):
            archive.write(path, f"karada/cli/{path.name}")
    with tarfile.open(next((ROOT / "build/downloads").glob("pyodide-*"))) as package:
        library = package.extractfile("package/python_stdlib.zip").read()
    lines = [
        ([*shlex.split(case["args"]), "--json", "--campaign", "/none"], case.get("files", {}))
        for case in CASES
    ]
    with browser() as context:
        page = opened(context, f"{FILE}#/party")
        for path in sheets:  # before the whole standard library is there
            unfold(page)
            page.locator("#field-files").set_input_files(path)
            press(page, "Read the sheets")
            if page.locator("button[name=confirm]").count():  # or it was refused
                page.locator("button[name=confirm]").press("Enter")
                settled(page)
            here = karada.run("party add", path)
            assert (here.out or here.err.rpartition(": ")[2]).splitlines()[0] in page.inner_text("#notice"), (
                path
            )
        unfold(page)
        for name in ("Save all as Udonarium", "Save all as TOML"):
            exported = karada.json("sheet", downloaded(page, name))["characters"]
            assert [who["st"] for who in exported] == [who["st"] for who in karada.party().values()]
        files = {
            "/tests.zip": added.getvalue(),
            "/python_stdlib.zip": library,
            "/lines.json": json.dumps(lines).encode(),
        }
        results = page.workers[0].evaluate(
            """async ([files, program]) => {
              const pyodide = await python;
              for (const [path, text] of files) pyodide.FS.writeFile(path, Uint8Array.from(text, (each) => each.charCodeAt(0)));
              return pyodide.runPython(program);
            }""",
            [[[path, content.decode("latin-1")] for path, content in files.items()], COMMAND_LINE],
        )
    for case, (code, out, err) in zip(CASES, json.loads(results), strict=True):
        assert code == (2 if case["expect"] == "refused" else 0), (case, err)
        assert code or holds(json.loads(out), case["expect"]), case


@pytest.mark.parametrize(
    ("locale", "words"),
    [
        ("en-GB", ("Try the sample adventure", "Edda", "Leave")),
        ("ja", ("サンプルシナリオで遊ぶ", "サヤ", "終了")),
    ],
)
def test_the_sample_opens_in_one_tap_and_is_kept_apart(browser, locale, words):
    offer, hero, leave = words
    with browser(locale=locale) as context:
        page, own = opened(context, FILE), opened(context, FILE + "#/party")
        page.get_by_role("link", name=offer).click()
        expect(page.locator(".noted .chance")).to_have_count(4)
        assert not serious_violations(page)
        page.locator(".noted button.primary").first.press("Enter")
        expect(page).to_have_url(re.compile(r"#/sample-../play\?"))
        before = page.locator("body").get_attribute("data-revision")
        page.locator("#screen form[method=post] button.primary").first.press("Enter")
        expect(page.locator("body")).not_to_have_attribute("data-revision", before)
        expect(page.locator("#screen")).to_contain_text(hero)
        page.reload()
        expect(page.locator("#screen")).to_contain_text(hero, timeout=60_000)
        page.locator("#sample").get_by_role("link", name=leave).click()
        expect(page.locator("#welcome")).to_be_visible()
        for tab in page, own:
            expect(tab.locator("body")).to_have_attribute("data-revision", "")
