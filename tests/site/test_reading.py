"""The sample site, as a reader meets it in Chromium."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from figwright.palette import DARK, LIGHT

PAGES = ["index.html", "halving.html", "gallery.html", "experiments/halves.html", "objects/the-rate.html"]


def rgb(colour):
    return f"rgb({', '.join(str(part) for part in bytes.fromhex(colour[1:]))})"


def shown_run(page):
    """The caption on show, and the slider's stop that the drawing on show belongs to."""
    caption = page.locator("figcaption p:visible").inner_text()
    return " ".join(caption.split()), page.locator(".drawing:visible").get_attribute("data-position")


def test_the_keyboard_moves_figure_and_caption_together(tab, address):
    tab.goto(f"{address}halving.html")
    slider = tab.get_by_role("slider", name="steps")
    slider.focus()
    place = slider.bounding_box()
    for key, stop, steps, left in (("ArrowRight", "2", 4, "0.0625"), ("Home", "0", 2, "0.25")):
        tab.keyboard.press(key)
        caption, position = shown_run(tab)
        assert f"After {steps} steps, {left} is left. (steps = {steps})" in caption
        assert (position, slider.get_attribute("aria-valuetext")) == (stop, str(steps))
        assert slider.bounding_box() == place
    assert tab.get_by_role("link", name="CSV").get_attribute("href") == "figures/halves/steps%3D2/results.csv"


def test_print_shows_the_declared_run_in_light_colours_with_nothing_folded(tab, address):
    tab.emulate_media(color_scheme="dark")
    tab.goto(f"{address}halving.html")
    tab.get_by_role("slider").press("End")
    tab.emulate_media(media="print")
    caption, position = shown_run(tab)
    assert ("After 3 steps" in caption, position) == (True, "1")
    expect(tab.locator("body")).to_have_css("color", rgb(LIGHT["ink"]))
    expect(tab.locator(".slider:visible, .masthead:visible, .onward:visible")).to_have_count(0)
    assert tab.locator(".code pre").evaluate("code => code.checkVisibility()")


def test_without_script_the_declared_run_shows_and_no_dead_control_does(browser, address):
    with browser.new_context(java_script_enabled=False) as context:
        (page := context.new_page()).goto(f"{address}halving.html")
        assert "After 3 steps, 0.125 is left." in shown_run(page)[0]
        expect(page.locator("input:visible, button:visible")).to_have_count(0)


@pytest.mark.parametrize(("system", "first", "then"), [("light", LIGHT, DARK), ("dark", DARK, LIGHT)])
def test_the_switch_turns_page_and_figure_and_is_remembered(tab, address, system, first, then):
    tab.emulate_media(color_scheme=system)
    tab.goto(f"{address}halving.html")
    expect(tab.locator("body")).to_have_css("background-color", rgb(first["paper"]))
    tab.get_by_role("button", name="light and dark").click()
    tab.goto(f"{address}experiments/halves.html")
    expect(tab.locator("body")).to_have_css("background-color", rgb(then["paper"]))
    expect(tab.locator("svg:visible [style*='stroke:var(--blue']").first).to_have_css(
        "stroke", rgb(then["blue"])
    )


def test_a_number_says_where_it_came_from_and_leads_to_its_row(tab, address):
    tab.goto(f"{address}halving.html")
    tip = "number => getComputedStyle(number, '::after').content"
    number = tab.get_by_role("link", name="0.125").first
    assert number.evaluate(tip) == "none"
    number.focus()
    assert number.evaluate(tip) == '"halves.final"'
    tab.get_by_role("slider").press("Home")
    tab.locator("figcaption").get_by_role("link", name="0.25").click()
    expect(tab.locator("tr:target")).to_be_in_viewport()
    assert tab.locator("tr:target").inner_text().split() == ["final", "0.25"]


def test_a_sidenote_stands_in_the_margin_or_unfolds_in_place(tab, address):
    tab.goto(f"{address}halving.html")
    note, text = tab.locator(".sidenote"), tab.locator("article").bounding_box()
    assert note.bounding_box()["x"] > text["x"] + text["width"]
    tab.set_viewport_size({"width": 360, "height": 640})
    expect(note).to_be_hidden()
    tab.get_by_label("Show note 1").press("Space")
    expect(note).to_be_visible()


def test_search_leads_to_the_section_from_any_depth(tab, address):
    pytest.importorskip("pagefind_bin")
    tab.goto(f"{address}experiments/halves.html")
    tab.keyboard.press("/")
    tab.keyboard.type("marmalade")
    expect(tab.locator(".found a b")).to_have_text(["Halving › The code"])
    tab.keyboard.press("ArrowDown")
    tab.keyboard.press("Enter")
    expect(tab).to_have_url(f"{address}halving.html#the-code")
    tab.get_by_role("searchbox").fill("orphaned")
    expect(tab.locator(".found a b")).to_have_text(["An orphaned measurement"])
    tab.get_by_role("searchbox").fill("zeppelin")
    expect(tab.locator(".found")).to_have_text("Nothing found")


@pytest.mark.parametrize("from_a_folder", [True, False])
def test_every_request_stays_in_the_site_and_is_answered(tab, sample, address, from_a_folder):
    root = f"{(sample.root / 'site').as_uri()}/" if from_a_folder else address
    asked, failed = [], []
    listeners = {
        "request": lambda request: asked.append(request.url),
        "requestfailed": lambda request: "ABORTED" in request.failure or failed.append(request.url),
        "response": lambda response: response.status < 400 or failed.append(response.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    for page in ("halving.html", "experiments/halves.html"):
        tab.goto(root + page)
        assert tab.evaluate("document.fonts.ready.then(fonts => [...fonts].some(f => f.status == 'loaded'))")
        if from_a_folder:
            expect(tab.get_by_role("searchbox")).to_have_count(0)
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert f"{root}files/square.svg" in asked
    assert [url for url in asked if not url.startswith(root)] == failed == []


@pytest.mark.parametrize("page", PAGES)
def test_axe_finds_nothing_and_a_telephone_need_not_scroll_sideways(tab, address, page):
    tab.goto(address + page)
    tab.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    wide = Axe().run(tab)
    assert wide.violations_count == 0, wide.generate_report()
    tab.set_viewport_size({"width": 360, "height": 640})
    tab.emulate_media(color_scheme="dark")
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
    assert tab.evaluate("axe.run().then(found => found.violations.map(each => each.id))") == []


def test_a_root_leaves_no_gap_and_a_formula_keeps_its_comma(tab, address):
    tab.goto(f"{address}doubling.html")
    tab.wait_for_function("""() => {
      const [inside, after] = ["msqrt mn", "msqrt + mi"].map(
        part => document.querySelector(part).getBoundingClientRect());
      return document.fonts.status == "loaded" && Math.abs(after.left - inside.right) < 3;
    }""")
    expect(tab.locator("article span:has(math)")).to_have_css("white-space", "nowrap")
