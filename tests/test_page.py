"""The page in a real browser, at a phone's width."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from support import DATA, need, serving


@pytest.fixture
def page(campaign):
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    need(chromium, "Chromium on the PATH")
    with serving(campaign, "--allow-host", "table.test") as link, sync_playwright() as playwright:
        # Under a name that is not localhost the page is no secure context, as on a home network.
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--host-resolver-rules=MAP table.test 127.0.0.1"]
        )
        page = browser.new_page(viewport={"width": 390, "height": 800}, locale="ja-JP")
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: "//table.test:" in request.url or faults.append(request.url))
        page.goto(link.replace("127.0.0.1", "table.test"))
        yield page
        assert not faults


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_whole_scene(page, karada):
    assert "token" not in page.url
    page.get_by_role("link", name="パーティー").click()
    page.get_by_label("貼り付け").fill((DATA / "typed/party.csv").read_text(encoding="utf-8"))
    press(page, "パーティーに追加")
    expect(page.locator(".members li")).to_have_count(4)

    page.get_by_role("link", name="行動").click()
    press(page, "走る")
    page.get_by_label("体力", exact=True).fill("1")
    press(page, "全員")
    expect(page.get_by_label("体力", exact=True)).to_have_value("")
    page.get_by_label("距離", exact=True).fill("５００ｍ")
    expect(page.locator("#summary")).to_have_text("走る 500m: 全員成功 100%")
    expect(page.locator("#answer svg polyline")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.reload()  # the address holds the question
    expect(page.locator("#summary")).to_have_text("走る 500m: 全員成功 100%")
    press(page, "ダイスを振る")
    expect(page.locator("#summary")).to_have_text("走る 500m: 4人中4人が成功")
    fatigue = karada.party()["アキラ"]["fatigue"]
    assert fatigue >= 1
    expect(page.locator("#pools-1")).to_contain_text(f"疲労点 {10 - fatigue}/10")

    press(page, "チャット用にコピー")
    assert page.evaluate("window.isSecureContext") is False
    expect(page.locator("#toast")).to_have_text("コピーしました")
    press(page, "取り消し")
    expect(page.locator("#pools-1")).to_contain_text("疲労点 10/10")

    page.get_by_role("link", name="パーティー").click()
    page.get_by_label("貼り付け").press("ControlOrMeta+v")
    assert page.get_by_label("貼り付け").input_value().startswith("走る 500m: 4人中4人が成功")


def test_an_error_keeps_what_was_typed_and_real_dice_can_stop(page):
    distance = page.get_by_label("距離", exact=True)
    distance.fill("200kg")
    expect(page.locator("#error-distance")).to_contain_text("長さとして読めません")
    expect(distance).to_have_attribute("aria-invalid", "true")
    expect(distance).to_have_value("200kg")

    distance.fill("300m")
    press(page, "手元のダイスで")
    total = page.locator("#field-total")
    for typed, shown in [("19", "3 から 18 まで"), ("12", "おぼれ始める"), ("5", "顔を出す")]:
        total.fill(typed)
        total.press("Enter")
        expect(page.locator("#answer")).to_contain_text(shown)
    expect(page.locator("#inputs")).to_have_attribute("inert", "")
    press(page, "ここで中断")
    expect(page.locator("#summary")).to_contain_text("泳ぐ 300m: 中断 100m地点 1分45秒 疲労 1")

    page.get_by_role("link", name="残りを続ける").click()
    expect(page.locator("#answer")).to_contain_text("ここからの確率")
    page.get_by_role("link", name="English").click()
    page.get_by_text("Change the load or the modifier").click()
    page.locator("#field-new_modifier").fill("+3")
    page.locator("#field-new_modifier").press("Enter")
    expect(page.locator("#change table")).to_contain_text("With no change")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    press(page, "Apply")
    expect(page.locator("#answer")).to_contain_text("Changed on the way: Modifier +3")
    press(page, "Roll the rest for me")
    expect(page.get_by_role("button", name="Copy for chat")).to_be_visible()


def test_the_party_page_keeps_its_ticks_and_shows_a_mistake(page, karada, party):
    karada.text("tire 3 all")
    page.get_by_role("link", name="パーティー").click()
    page.get_by_role("checkbox", name="アキラ").check()
    for left in (8, 9):
        press(page, "休憩")
        expect(page.locator(".members li").first).to_contain_text(f"疲労点 {left}/10")
    assert karada.party()["ベルタ"]["fatigue"] == 3

    page.get_by_label("貼り付け").fill("こんにちは")
    press(page, "パーティーに追加")
    expect(page.locator("#error-sheets")).to_be_in_viewport()
