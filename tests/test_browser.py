"""The served page in a real browser, at a phone's width, on a network that is slow and loses things."""

import re
from urllib.parse import urlsplit

import pytest
import segno
from browser_support import (
    Phones,
    Server,
    button,
    chromium,
    delay_replies,
    double_tap,
    lose_next_reply,
    open_fold,
    press,
    serious_violations,
    settled,
    sticking_out,
    unfold,
    visit,
)
from playwright.sync_api import expect
from scene_support import EDDA, FINN, SWIM, Table

pytestmark = pytest.mark.browser
LONG_NAME = "アレクサンドリーネ・フォン・ヴァイセンブルク三世様"


@pytest.fixture(scope="module")
def browser():
    with chromium() as (kind, options):
        yield kind.launch(**options)


@pytest.fixture
def phones(browser):
    phones = Phones(browser)
    yield phones
    phones.close()
    assert not phones.faults


@pytest.fixture
def table(campaign, karada):
    return Table(campaign, karada)


@pytest.fixture
def server(campaign, table):
    server = Server(campaign, "--allow-host", "table.test")
    yield server
    server.stop()


@pytest.fixture
def gm(phones, server):
    return phones.open(server.link)


@pytest.fixture
def join(phones, server, gm):
    def join(name):
        token = urlsplit(gm.locator("#invitation [data-copy]").get_attribute("data-copy")).query
        page = phones.open(f"http://127.0.0.1:{server.port}/?{token}")
        press(page, name)
        return page

    return join


def give(scope, total):
    field = scope.get_by_label("Or your own 3D6")
    field.fill(str(total))
    field.press("Enter")
    settled(field.page)


def test_a_scene_with_two_players_and_a_restart(gm, join, server, table, karada):
    edda, finn = join("Edda"), join("Finn")
    visit(gm, "/?feat=swim&distance=200m")
    open_fold(gm, "#character")
    press(gm, "Everyone")
    open_fold(gm, "#keep")
    gm.get_by_label("Name of the scene").fill("The ford")
    press(gm, "Save")
    visit(gm, "/")
    expect(gm.locator("#saved")).to_contain_text("The ford")
    for page in (edda, finn):
        assert not re.search("The ford|Ogre", page.content())
    press(gm, "The ford: Start")

    expect(edda.locator("#prompts")).to_contain_text("10 or less")
    expect(edda.locator("#prompts")).to_contain_text("From here: Success")
    expect(finn.locator("#prompts")).to_contain_text("5 or less")
    lose_next_reply(edda, "/play$")
    give(edda, 9)
    expect(gm.locator("#cards")).to_contain_text("(3D6<=10) > 9")
    assert [len(part.choices) for part in table.waiting()] == [1, 0]

    finn.get_by_label("Or your own 3D6").fill("1")
    server.stop()
    expect(finn.locator("#offline")).to_be_visible()
    server.start()
    expect(finn.locator("#offline")).to_be_hidden()
    finn.reload()
    expect(finn.get_by_label("Or your own 3D6")).to_have_value("1")
    delay_replies(finn, "/play$", 300)
    double_tap(finn, button(finn, "Roll for me"), 120)
    assert [len(part.choices) for part in table.waiting()] == [1, 1]

    give(edda, 9)
    give(edda, 17)
    expect(edda.locator("#main")).to_contain_text("Swim 200 m: Success")
    press(gm, "Roll the rest for everyone")
    expect(gm.locator("#result svg").first).to_be_visible()
    expect(finn.locator("#prompts")).to_be_empty()
    expect(finn.locator(f"#member-{EDDA}")).to_contain_text(f"FP {11 - table.fatigue()[0]}/11")
    assert table.fatigue()[0] > 0


def test_the_qr_codes_link_seats_a_player(phones, campaign, table):
    server = Server(campaign, "--host", "0.0.0.0")
    try:
        gm = phones.open(server.link)
        gm.get_by_text("Invite the players").click()
        link = gm.locator("#invitation [data-copy]").get_attribute("data-copy")
        drawn = gm.locator("#invitation svg path").last.get_attribute("d")
        assert f'd="{drawn}"' in segno.make(link).svg_inline()
        player = phones.open(link)
        assert "token" not in player.url
        press(player, "Finn")
        player.get_by_label("One line, as in chat").fill("run 500m")
        press(player, "Go")
        expect(gm.locator("#latest")).to_contain_text("Finn Run 500 m")
        stranger = phones.open(link.partition("?")[0])
        expect(stranger.locator("#calls")).to_contain_text("no valid link")
        assert "Finn" not in stranger.content()
    finally:
        server.stop()


def test_a_change_happens_once(gm, table):
    question = f"/?feat=run&distance=500m&member={EDDA}"
    for done, apart in enumerate((120, 300), 1):
        visit(gm, question)
        double_tap(gm, button(gm, "Roll"), apart)
        assert len(table.log()) == done
    gm.reload()
    gm.go_back()
    expect(gm.locator("#summary")).to_contain_text("Run 500 m")
    lose_next_reply(gm, "/roll$")
    press(gm, "Roll")
    expect(gm.locator("#result")).to_be_visible()
    assert len(table.log()) == 3


def test_a_double_tap_stops_one_player_and_going_on_comes_first(gm, table):
    visit(gm, table.begin("swim", SWIM, "Edda", "Finn"))
    for more in gm.locator("#cards [id^=other-] > summary").all():
        more.click()
    double_tap(gm, button(gm, "Stop").first, 200)
    assert [part.is_stopped for part in table.waiting()] == [True, False]
    expect(gm.locator("#cards .primary").first).to_have_text("Go on")
    expect(button(gm, "Go on")).to_be_in_viewport()


def test_undo_takes_back_what_its_button_names(gm, table, karada):
    visit(gm, "/party")
    gm.locator(f"#member-{EDDA} summary").click()
    press(gm, "Hurt Edda")
    karada.text("run 500m --who Finn")
    press(gm, "Undo this")
    assert (karada.party()["Edda"]["damage"], karada.party()["Finn"]["fatigue"] > 0) == (0, True)
    visit(gm, "/")
    press(gm, re.compile("Redo: .*Edda"))
    assert karada.party()["Edda"]["damage"] == 1


def test_two_peoples_edits_both_hold(gm, phones, server, karada):
    other = phones.open(server.link)
    for page, label, value in ((gm, "ST", "13"), (other, "DX", "15")):
        visit(page, f"/member?member={EDDA}")
        page.get_by_label(label, exact=True).fill(value)
    for page in (gm, other):
        press(page, "Save")
    assert (karada.party()["Edda"]["st"], karada.party()["Edda"]["dx"]) == (13, 15)
    for page, rule in ((gm, "drowning"), (other, "overload")):
        visit(page, "/rules")
        unfold(page)
        page.locator(f"#switch-{rule} [type=radio]").last.check()
    for page in (gm, other):
        page.locator("#switches button.primary").press("Enter")
        settled(page)
    expect(gm.locator("#departures li")).to_have_count(2)


def test_the_answer_is_for_what_is_typed(gm, karada):
    def headline(line):
        return karada.text(f"{line} --odds").splitlines()[0]

    visit(gm, "/?feat=swim&distance=100km&swimming=12")
    open_fold(gm, "#character")
    delay_replies(gm, r"/\?", 300)
    gm.get_by_label("Distance", exact=True).fill("100m")
    gm.get_by_label("Load", exact=True).press_sequentially("30", delay=200)
    expect(gm.locator("#summary h2")).to_have_text(headline("swim 100m --swimming 12 --load 30"))
    expect(gm.get_by_label("Load", exact=True)).to_have_value("30")
    gm.unroute_all(behavior="ignoreErrors")

    for load, refuse in (
        ("20", lambda route: route.abort()),
        ("10", lambda route: route.fulfill(status=502)),
    ):
        gm.route("**/*", refuse)
        gm.get_by_label("Load", exact=True).fill(load)
        expect(gm.locator("#offline")).to_be_visible()
        expect(gm.locator("#summary")).to_have_css("opacity", "0.35")
        gm.unroute_all()
        expect(gm.locator("#summary h2")).to_have_text(headline(f"swim 100m --swimming 12 --load {load}"))
        expect(gm.locator("#summary")).to_have_css("opacity", "1")


def test_a_roll_follows_its_member_through_changes_elsewhere(gm, karada):
    visit(gm, f"/?feat=run&distance=500m&member={FINN}")
    gm.route("**/revision", lambda route: route.abort())
    karada.text("party remove Edda")
    karada.text("party set Finn --name Edda")
    press(gm, "Roll")
    assert {name: (who["st"], who["fatigue"] > 0) for name, who in karada.party().items()} == {
        "Edda": (10, True),
        "Ogre": (23, False),
    }


def test_what_is_rolled_is_what_is_shown(gm):
    visit(gm, "/?feat=jump&kind=running&dx=12&chance=70%25")
    press(gm, "Roll for 4.34 m")
    expect(gm.locator("#result")).to_contain_text("4.34 m")
    visit(gm, "/?feat=fall")
    height = gm.get_by_label("Height", exact=True)
    place = height.bounding_box()
    height.fill("")
    expect(height).to_have_attribute("aria-invalid", "true")
    expect(gm.locator("#summary")).not_to_contain_text("%")
    assert height.bounding_box() == place


def test_a_scene_is_built_and_rolled_with_no_syntax(gm):
    visit(gm, "/scene")
    press(gm.locator("#add-step"), "A river")
    gm.locator("#steps").get_by_label("Distance", exact=True).fill("70m")
    expect(gm.locator("#field-script")).to_have_value(re.compile("swim 70m"))
    press(gm, "Roll")
    expect(gm.locator("#result svg").first).to_be_visible()
    expect(gm.locator("#screen")).to_contain_text("Swim 70 m")


def test_nothing_is_lost_by_looking_elsewhere(gm, table):
    def comes_back(check):
        check()
        gm.reload()
        check()
        gm.locator("nav a[href='/log']").click()
        expect(gm.locator("h1")).to_have_text("Log")
        gm.go_back()
        check()
        for lang in ("ja", "en"):
            gm.locator("#language").click()
            expect(gm.locator("html")).to_have_attribute("lang", lang)
            check()

    visit(gm, "/?feat=run")
    gm.locator("#field-distance").fill("７７７kg")
    comes_back(lambda: expect(gm.locator("#field-distance")).to_have_value("７７７kg"))
    visit(gm, "/member")
    gm.locator("#field-name").fill("Half typed")
    comes_back(lambda: expect(gm.locator("#field-name")).to_have_value("Half typed"))
    visit(gm, "/?feat=swim&distance=50m&st=3&swimming=5")
    press(gm, re.compile("^Use own dice"))
    give(gm, 16)
    comes_back(lambda: expect(gm.locator("#cards")).to_contain_text("16"))
    while gm.locator("#cards").count():
        give(gm, 16)
    expect(gm.locator("#result")).to_contain_text("Drowned")
    comes_back(lambda: expect(gm.locator("#result")).to_be_visible())


def test_a_copied_link_has_the_rules_and_not_the_language(gm, phones, server, karada):
    karada.text("rules --rule drowning=per-roll --save")
    sender = phones.open(server.link.replace("127.0.0.1", "table.test"), locale="ja")
    visit(sender, f"/?feat=swim&distance=200m&member={FINN}&lang=ja")
    assert sender.evaluate("isSecureContext") is False
    open_fold(sender, "#sharing")
    press(sender, "リンクをコピー")
    expect(sender.locator("#copied")).to_be_visible()
    open_fold(sender, "#keep")
    box = sender.locator("#field-scene")
    box.press("ControlOrMeta+v")
    reader = phones.open(box.input_value())
    odds = karada.text("swim 200m --who Finn --odds").splitlines()[0]
    expect(reader.locator("#summary h2")).to_have_text(odds.removeprefix("Finn"))


def test_a_sheet_is_put_right_while_another_phone_changes_its_member(phones, server, table, karada):
    page = phones.open(server.link)
    visit(page, "/party")
    unfold(page)
    page.locator("textarea").fill("Name: Edda\nST 17\n\nName: Yara\nST 9 DX 12 HT 11")
    press(page, "Read the sheets")
    press(page, re.compile("^Check.*Yara"))
    page.locator("#field-dx").fill("15")
    karada.text("party set Edda --st 4")
    expect(page.locator("#review-meanwhile")).to_contain_text("Edda")
    expect(page.locator(".old-to-new")).to_have_text("ST from 4 to 17")
    assert "Yara" not in karada.party()
    double_tap(page, page.locator("button[name=confirm]"), 100)
    assert (karada.party()["Edda"]["st"], karada.party()["Yara"]["dx"]) == (17, 15)


def fits_and_is_accessible(page):
    """As it opens, and with everything unfolded."""
    assert (page.url, sticking_out(page)) == (page.url, [])
    page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    assert (page.url, sticking_out(page), serious_violations(page)) == (page.url, [], [])


LOOKS = pytest.mark.parametrize(("locale", "scheme"), [("ja", "light"), ("en", "dark")])


@LOOKS
def test_every_screen_fits_a_phone_and_is_accessible(phones, server, table, karada, locale, scheme):
    karada.text("party set Finn --name", LONG_NAME)
    karada.text("scene save Ford swim 200m")
    legs = ["run 300m", "swim 50m", "climb 12m tree"]
    page = phones.open(server.link, locale=locale, color_scheme=scheme)
    screens = [
        table.begin("route", {"legs": legs}, "Edda", LONG_NAME, by_hand=False),
        table.begin("chase", {"distance": "300m", "lead": "9m", "quarry": "Edda", "pursuer": "Ogre"}),
        "/?feat=swim&distance=200m&who=all&question=vary",
        "/scene?who=all&script=" + "%0A".join(legs),
        *("/", "/scene", "/notes", "/log", "/rules", f"/member?member={FINN}", "/party"),
    ]
    for address in screens:
        visit(page, address)
        if address.startswith("/?"):
            expect(page.locator("#summary")).to_be_in_viewport(ratio=1)
        if address.startswith("/scene?"):
            expect(page.locator("#scene-odds .chance")).to_be_in_viewport(ratio=1)
        if address == "/party":
            unfold(page)
            page.locator("textarea").fill(f"名前: {LONG_NAME}\nST 12 DX 11 HT 10\n水泳 12")
            page.locator("button[value=add]").press("Enter")
            expect(page.locator("#sheet-text")).to_contain_text(LONG_NAME)
            fits_and_is_accessible(page)
            page.locator("button[name=confirm]").press("Enter")
            expect(page.locator("#sheets-read")).to_contain_text(LONG_NAME)
        fits_and_is_accessible(page)


@LOOKS
def test_the_sample_fits_a_small_phone_and_is_accessible(phones, campaign, locale, scheme):
    server = Server(campaign)
    try:
        small = {"width": 320, "height": 640}
        page = phones.open(server.link, locale=locale, color_scheme=scheme, viewport=small)
        visit(page, f"/?lang={locale}")
        fits_and_is_accessible(page)
        page.locator("#welcome a").click()
        expect(page.locator(".noted .chance")).to_have_count(4)
        fits_and_is_accessible(page)
        page.locator(".noted a[href*='/scene?']").first.press("Enter")
        expect(page.locator("#scene-odds .chance")).to_be_visible()
        fits_and_is_accessible(page)
        page.locator("#by-hand").press("Enter")
        expect(page.locator("#play .lands")).to_be_visible()
        fits_and_is_accessible(page)
        page.locator("[value=finish]").press("Enter")
        expect(page.locator("#result .stage")).to_be_visible()
        fits_and_is_accessible(page)
    finally:
        server.stop()


@pytest.mark.parametrize(("key_code", "presses"), [(13, 1), (229, 0)])
def test_the_enter_that_ends_japanese_input_in_safari_presses_nothing(gm, key_code, presses):
    visit(gm, "/scene")
    pressed = gm.locator("[data-enter=save-scene]").evaluate(
        """(field, keyCode) => {
          let presses = 0;
          document.getElementById("save-scene").click = () => presses++;
          field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", keyCode, bubbles: true }));
          return presses;
        }""",
        key_code,
    )
    assert pressed == presses


def test_a_phone_follows_the_table_from_a_finished_or_undone_scene(join, table, karada):
    edda = join("Edda")
    visit(edda, table.begin("check", {"what": "dx"}, "Edda"))
    give(edda, 5)
    karada.text("tire 1 --who Finn")
    expect(edda.locator("#result")).to_contain_text("Success")
    table.begin("swim", SWIM, "Edda")
    expect(edda.locator("#play h1")).to_contain_text("Swim")
    karada.text("undo")
    table.begin("run", {"distance": "600m"}, "Edda")
    expect(edda.locator(".prompt")).to_contain_text("Against fatigue")


def test_a_long_picture_never_parts_the_rolls(table, gm):
    script = "Finn: hit 1d-5\nhit 1d-5\n" + "check dx\nclimb 3m tree\n" * 6
    visit(gm, table.begin("play", {"script": script}, "Edda", "Finn"))
    for waiting in 2, 1:
        press(gm.locator(".prompt").last, "Roll for me")
        expect(gm.locator(".prompt")).to_have_count(waiting)
        assert gm.locator(".prompt").last.bounding_box()["y"] < gm.locator("#drawn").bounding_box()["y"]
        expect(gm.locator(".prompt .main").last).to_be_in_viewport()
