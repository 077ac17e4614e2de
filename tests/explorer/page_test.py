"""The page's map in headless Chromium: its pixels, moving about it, and the history."""

import re
from decimal import Decimal

import numpy as np
import pytest
from page_support import (
    QUICK,
    SMALL,
    at,
    control,
    detail,
    drawing,
    enter,
    figures,
    finished_drawing,
    forgive_refusals,
    render,
    reveal,
    settings,
    settle,
    visit,
    wait_for_picture,
    wait_until,
)
from PIL import Image
from playwright.sync_api import expect

pytest_plugins = ["page_support"]

TINY = {"viewport": {"width": 64, "height": 48}}
DEVICES = {
    "1080p": {"viewport": {"width": 1920, "height": 1080}},
    "dense": {"viewport": {"width": 800, "height": 500}, "device_scale_factor": 2},
    "phone": {"viewport": {"width": 360, "height": 700}, "is_mobile": True},
}


@pytest.mark.parametrize("flags", ["--t-max 0.1"])
@pytest.mark.parametrize("device", DEVICES.values(), ids=DEVICES)
def test_the_map_fills_any_screen_and_every_panel_fits_on_it(page, device):
    visit(page, "")
    width, height = device["viewport"].values()
    scale = device.get("device_scale_factor", 1)
    assert settings(page)["size"] == f"{scale * width}x{scale * height}"
    canvas = page.locator("#map")
    assert canvas.bounding_box() == {"x": 0, "y": 0, "width": width, "height": height}
    assert canvas.get_attribute("width") == f"{scale * width}"

    for name in ("places", "map", "colours", "system", "save", "help"):
        page.click(f"#{name}-tab")
        panel = page.locator(f"#{name}-panel")
        box = panel.bounding_box()
        assert 0 <= box["x"] <= width - box["width"]
        assert 0 <= box["y"] <= height - box["height"]
        assert panel.evaluate("(panel) => panel.scrollWidth === panel.clientWidth")
    page.keyboard.press("Escape")
    expect(page.locator(".panel:visible")).to_have_count(0)
    page.keyboard.press("h")
    expect(page.locator("nav")).to_be_hidden()


@pytest.mark.parametrize("device", [TINY])
@pytest.mark.parametrize("flags", ["--model rods"])
def test_a_fresh_page_follows_the_view_and_can_be_pinned(page):
    visit(page, "")
    expected = {"model": "rods", "t-max": "auto", "color-range": "fit"}
    assert settings(page).items() >= expected.items()
    expect(page.locator("#title")).to_have_text("Time until either arm flips")
    expect(page.locator("#key")).to_contain_text("never")
    for name in ("t-max", "color-range"):
        pin = page.locator(f"#follow-{name}")
        pin.dispatch_event("click")
        expect(pin).to_contain_text("pinned")
    assert re.fullmatch(r"[\d.]+:[\d.]+", settings(page)["color-range"])
    assert settings(page).get("t-max") != "auto"


@pytest.mark.parametrize("device", [{"viewport": {"width": 200, "height": 200}}])
def test_a_released_address_keeps_its_defaults_and_offers_to_follow(page):
    visit(page, "map=flip&center=2.5,-0.5&span=0.5")
    page.keyboard.press("+")
    settle(page, span=0.25)
    assert not settings(page).keys() & {"t-max", "color-range"}
    # The offer is withdrawn after a time, which a slow machine may have used up.
    expect(page.locator("#offer")).to_have_text("Let them follow")
    page.locator("#offer").dispatch_event("click")
    settle(page, **{"t-max": "auto", "color-range": "fit"})


@pytest.mark.parametrize("device", [TINY])
def test_ends_with_the_pixels_that_render_gives_with_anti_aliasing(page, tmp_path):
    visit(page, QUICK)
    for flags in ("", "--palette classic", "--color-scale cycle --relief 1", "--map state"):
        picture = render(
            f"--size 64x48 --samples 2 --t-max 4 --center 2,-1 --span 4 {flags}", tmp_path / "a.png"
        )
        before = page.url
        page.set_input_files("#file", picture)
        page.wait_for_url(lambda url, before=before: url != before)
        assert finished_drawing(page).tobytes() == Image.open(picture).convert("RGB").tobytes()


def test_follows_the_window_and_its_density_at_the_same_scale(page):
    visit(page, QUICK)
    page.set_viewport_size({"width": 600, "height": 200})
    settle(page, size="600x200", span=3, center=(2.5, -1))
    metrics = {"width": 600, "height": 100, "deviceScaleFactor": 1.5, "mobile": False}
    page.context.new_cdp_session(page).send("Emulation.setDeviceMetricsOverride", metrics)
    settle(page, size="900x150", span=3, center=(2.5, -1))


def test_pans_and_zooms_by_mouse_and_keys(page):
    visit(page)
    page.keyboard.press("h")
    page.mouse.move(*at(page, 0.75, 0.25))
    page.mouse.wheel(0, -200)
    settle(page, span=1, center=(2.25, -0.75))
    page.mouse.down()
    page.mouse.move(*at(page, 0.25, 0.5), steps=4)
    page.mouse.up()
    settle(page, span=1, center=(2.75, -0.5))
    for key in ["-", "ArrowLeft", "ArrowDown"]:
        page.keyboard.press(key)
    settle(page, span=2, center=(2.5, -0.75))

    page.keyboard.down("Shift")
    page.mouse.down()
    page.mouse.move(*at(page, 0.5, 0.6), steps=2)
    expect(page.locator("#box")).to_be_visible()
    page.mouse.up()
    page.keyboard.up("Shift")
    settle(page, span=0.5, center=(2.25, -0.85))
    expect(page.locator("#magnification")).to_have_text("×13")
    assert "start" not in settings(page)  # A drag is no click.
    page.keyboard.press("0")
    expect(page.locator("#magnification")).to_have_text("×1")


def test_pinches_and_taps(page):
    visit(page, QUICK)
    page.keyboard.press("h")
    screen = page.context.new_cdp_session(page)
    for kind, reach in [("touchStart", 0.1), ("touchMove", 0.2), ("touchMove", 0.4)]:
        fingers = [at(page, 0.5 + side * reach, 0.5) for side in (-1, 1)]
        points = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(fingers)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    settle(page, span=0.5, center=(2.5, -1))
    page.touchscreen.tap(*at(page, 0.25, 0.25))
    settle(page, start=(2.375, -0.875))


@pytest.mark.parametrize("device", [{"viewport": {"width": 160, "height": 120}}])
def test_steps_of_zoom_do_not_end_in_the_black_middle(page):
    for step in (lambda: page.keyboard.press("+"), lambda: page.mouse.dblclick(80, 60)):
        visit(page, "map=flip&t-max=10")
        page.keyboard.press("h")
        for _ in range(3):
            wait_for_picture(page, "sharp", "smooth")
            span = settings(page).get("span")
            step()  # A slow double click also picks a start, which changes the address too.
            page.wait_for_url(lambda _url, span=span: settings(page).get("span") != span)
        wait_for_picture(page, "sharp", "smooth")
        assert detail(drawing(page)) > 0.1  # The middle has none at all.


@pytest.mark.parametrize("device", [{"viewport": {"width": 120, "height": 90}}])
@pytest.mark.parametrize(
    ("query", "why"),
    [("center=0,0&span=0.5", "energy"), ("center=2,-0.5&span=0.1&t-max=0.5", "0.5 s")],
)
def test_a_view_of_one_colour_says_why_and_has_a_cure(page, query, why):
    visit(page, f"map=flip&{query}")
    expect(page.locator("#why")).to_contain_text(why)
    before = page.url
    page.locator("#cure").dispatch_event("click")
    page.wait_for_url(lambda url: url != before)
    wait_for_picture(page, "sharp", "smooth")
    expect(page.locator("#flat")).to_be_hidden()
    assert detail(drawing(page)) > 0.1


@pytest.mark.parametrize("device", [{"viewport": {"width": 16, "height": 16}}])
def test_precision_climbs_to_the_bottom_and_the_middle_keeps_its_digits(page):
    middle = "2.17006144788465323223415870"
    visit(page, f"map=flip&t-max=0.2&center={middle},-1&span=1e-27&size=16")
    for _ in range(12):
        page.keyboard.press("+")
    expect(page.locator("#notice")).to_contain_text("as deep as")
    settle(page, span=1.1 * 16 * 9e-32)
    assert abs(Decimal(settings(page)["center"].split(",")[0]) - Decimal(middle)) < 1e-30
    expect(page.locator("#caption")).to_contain_text("f64x2")


@pytest.mark.parametrize("device", [DEVICES["phone"], {"viewport": {"width": 900, "height": 300}}])
def test_the_longest_tick_labels_keep_apart(page):
    # The window has digits for only 64 samples a side, which is fewer than the screen has pixels.
    visit(page, "size=64&t-max=5&center=2.17,-1.1&span=6.336e-30")
    for strip, ends in [("x", "box.left, box.right"), ("y", "-box.bottom, -box.top")]:
        edges = page.locator(f"#{strip}-ticks span").evaluate_all(
            f"(all) => all.map((span) => span.getBoundingClientRect()).flatMap((box) => [{ends}])"
        )
        assert len(edges) >= 2
        assert edges == sorted(edges)
    forgive_refusals(page)


def test_a_pan_stops_where_gravity_does(page):
    visit(page, "map=flip&t-max=0.2&theta=2&x=g&x-range=1:21&size=400")
    page.keyboard.press("ArrowLeft")
    settle(page, **{"x-range": "0:20"})


def test_goes_to_a_pasted_place_and_to_a_named_one(page):
    visit(page, QUICK)
    page.keyboard.press("/")
    page.fill("#place", "<b>nowhere")
    page.keyboard.press("Enter")
    expect(page.locator("#error-place")).to_contain_text("<b>nowhere")
    page.fill("#place", "2.2, -1.05, 0.3")
    page.keyboard.press("Enter")
    settle(page, center=(2.2, -1.05), span=0.3)

    reveal(page, "#places .card:has-text('petals')").click()
    settle(page, span=0.6)
    page.keyboard.press("+")
    page.wait_for_url(re.compile("t-max=auto.*color-range=fit"))
    forgive_refusals(page)


def test_leaving_a_view_cancels_its_tiles(page):
    page.goto("/?map=separation&precision=f64x2&t-max=1e4&dt=0.01")
    page.wait_for_selector("body.ready")  # Before that, a job may be the view's pilot.
    wait_until(page, lambda: figures(page)["jobs"] > 0)
    enter(page, "t-max", "0.02")
    settle(page, **{"t-max": "0.02"})
    wait_until(page, lambda: figures(page)["tilesCancelled"] > 0)


def test_tiles_that_fail_are_asked_for_again(page):
    page.route(re.compile("/image"), lambda route: route.abort(), times=1)
    visit(page, QUICK)
    assert page.errors == ["Failed to load resource: net::ERR_FAILED"]
    page.errors.clear()


def test_a_view_that_comes_after_back_leaves_the_history_alone(page):
    visit(page, QUICK)
    enter(page, "m2", "2")
    settle(page, m2="2")
    held = []
    page.route(re.compile("frame="), lambda route: held.append(route))
    page.locator("#zoom-out").dispatch_event("click")
    wait_until(page, lambda: held)
    page.go_back()
    held[0].continue_()
    expect(page.locator("#setting-m2")).to_have_value("1")
    page.go_forward()
    settle(page, m2="2", span=2)


@pytest.mark.parametrize("device", [{"viewport": {"width": 300, "height": 300}}])
def test_back_and_a_saved_address_show_the_same_picture(page):
    visit(page, SMALL.replace("t-max=3", "t-max=1"))
    first = finished_drawing(page)
    control(page, "x").select_option("l2")
    settle(page, x="l2", theta="2")
    saved, last = page.url, finished_drawing(page)

    page.go_back()
    expect(page.locator("#setting-x")).to_have_value("theta")
    assert finished_drawing(page) == first
    page.goto(saved)
    assert finished_drawing(page) == last != first


def test_the_ring_survives_back_the_whole_map_and_a_reload(page):
    def expect_ring(x, y):
        page.wait_for_function(
            """([x, y]) => {
              const ring = document.querySelector("#ring").getBoundingClientRect();
              return Math.hypot(ring.x + ring.width / 2 - x, ring.y + ring.height / 2 - y) < 2;
            }""",
            arg=at(page, x, y),
        )

    visit(page, QUICK)
    page.keyboard.press("h")
    page.keyboard.press("-")
    settle(page, span=4)
    page.mouse.click(*at(page, 0.375, 0.375))
    settle(page, start=(2.005, -0.495))
    page.go_back()
    expect_ring(0.25, 0.25)
    page.keyboard.press("0")
    whole = (0.5 + 2 / (2 * np.pi), 0.5 + 0.5 / (2 * np.pi))
    expect_ring(*whole)
    page.reload()
    expect_ring(*whole)
    expect(page.locator("#play")).to_be_enabled()
    page.click("#close-swing")
    expect(page.locator("#ring")).to_be_hidden()
    assert "start" not in settings(page)
