"""The page in headless Chromium, which CHROMIUM names. Every test fails on a console error."""

import base64
import io
import json
import os
import re
import subprocess
from decimal import Decimal
from urllib.parse import parse_qsl, urlsplit
from urllib.request import urlopen

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

SMALL = "map=flip&t-max=8&center=2,-1&span=2&size=300"
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=os.environ["CHROMIUM"])


@pytest.fixture
def flags():
    return "--size 64 --model rods"


@pytest.fixture
def page(browser, explore, flags):
    address = explore(f"--port 0 --no-open {flags}").address
    context = browser.new_context(
        base_url=address,
        viewport={"width": 1400, "height": 900},
        has_touch=True,
        permissions=["clipboard-read", "clipboard-write"],
    )
    page = context.new_page()
    page.set_default_timeout(60_000)
    page.errors, page.requests = [], []
    page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("request", lambda request: page.requests.append(request.url))
    yield page
    context.close()
    assert page.errors == []
    assert all(url.startswith((address, "blob:")) for url in page.requests)


def settings(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def settle(page, **expected):
    """Waits for a sharp view whose address holds these settings, each to a few digits."""

    def holds(_url):
        found = settings(page)
        return all(
            name in found
            and (
                found[name] == value
                if isinstance(value, str)
                else [float(number) for number in found[name].split(",")]
                == pytest.approx(np.atleast_1d(value), rel=0.01, abs=0)
            )
            for name, value in expected.items()
        )

    page.wait_for_url(holds)
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    page.wait_for_selector("#map[data-state=sharp]")


def visit(page, query=SMALL):
    page.goto(f"/?{query}")
    settle(page)


def at(page, x, y):
    box = page.locator("#map").bounding_box()
    return box["x"] + x * box["width"], box["y"] + y * box["height"]


def enter(page, name, text):
    page.fill(f"#setting-{name}", text)
    page.press(f"#setting-{name}", "Enter")


def drawing(page, canvas="#map"):
    data = page.locator(canvas).evaluate("(canvas) => canvas.toDataURL()").split(",")[1]
    return Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB")


def forgive_refusals(page):
    """Chromium logs each status 400 as an error."""
    page.errors[:] = [error for error in page.errors if "status of 400" not in error]


def figures(page):
    return json.load(urlopen(page.url.split("?")[0] + "api/figures"))


def render(flags, path):
    subprocess.run([os.environ["CHAOSMAP"], "render", "-q", *flags.split(), "-o", path], check=True)
    return path


def test_loads_the_settings_it_was_started_with(page):
    visit(page, "")
    assert settings(page) == {"map": "flip", "model": "rods", "size": "64"}
    expect(page.locator("#title")).to_have_text("Time until either arm flips")
    expect(page.locator("#x-ticks")).to_contain_text("π/2")
    expect(page.locator("#key")).to_contain_text("never")


@pytest.mark.parametrize(
    "flags", ["", "--palette classic", "--map tension --t-max 2", "--verify --tolerance 1e-6"]
)
def test_shows_the_colours_that_render_gives(page, tmp_path, flags):
    picture = render(f"--size 48x36 --center 2,-1 --span 4 {flags}", tmp_path / "map.png")
    visit(page, "")
    page.set_input_files("#file", picture)
    settle(page, size="48x36")
    shown = np.asarray(drawing(page).resize((48, 36), Image.Resampling.NEAREST), dtype=int)
    # The page's ramp has 1024 steps, and no palette moves a channel by more than 2 in one.
    assert np.abs(shown - np.asarray(Image.open(picture))).max() <= 2


def test_pans_and_zooms_by_mouse_and_keys(page):
    visit(page)
    page.mouse.move(*at(page, 0.75, 0.25))
    page.mouse.wheel(0, -200)
    settle(page, span=1, center=(2.25, -0.75))
    page.mouse.down()
    page.mouse.move(*at(page, 0.25, 0.5), steps=8)
    page.mouse.up()
    settle(page, span=1, center=(2.75, -0.5))
    expect(page.locator("#play")).to_be_disabled()  # A drag is no click.
    for key in ["-", "ArrowLeft", "ArrowDown"]:
        page.keyboard.press(key)
    settle(page, span=2, center=(2.5, -0.75))
    page.keyboard.press("0")
    settle(page, span="2pi", center="0,0")


def test_pinches_and_taps_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    visit(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    screen = page.context.new_cdp_session(page)
    for kind, reach in [("touchStart", 0.1), ("touchMove", 0.2), ("touchMove", 0.4)]:
        fingers = [at(page, 0.5 + side * reach, 0.5) for side in (-1, 1)]
        points = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(fingers)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    settle(page, span=0.5, center=(2, -1))
    page.touchscreen.tap(*at(page, 0.5, 0.5))
    expect(page.locator("#play")).to_be_enabled()


def test_precision_climbs_to_the_bottom_and_the_middle_keeps_its_digits(page):
    middle = "2.17006144788465323223415870"
    visit(page, f"map=flip&t-max=1&center={middle},-1&span=1e-24&size=16")
    for _ in range(30):
        page.keyboard.press("+")
    expect(page.locator("#notice")).to_contain_text("as deep as")
    settle(page, span=1.1 * 16 * 9e-32)
    assert abs(Decimal(settings(page)["center"].split(",")[0]) - Decimal(middle)) < 1e-30

    visit(page, "map=flip&t-max=1&center=2,-1&span=1e-3&size=16")
    expect(page.locator("#caption")).to_contain_text("f32,")
    for precision, presses in [("f64,", 2), ("f64x2,", 32)]:
        for _ in range(presses):
            page.keyboard.press("+")
        expect(page.locator("#caption")).to_contain_text(precision)


def test_a_pan_stops_where_gravity_does(page):
    visit(page, "map=flip&t-max=1&theta=2&x=g&x-range=1:21&size=16")
    page.keyboard.press("ArrowLeft")
    settle(page, **{"x-range": "0:20"})


def test_leaving_a_view_cancels_its_tiles(page):
    page.goto("/?map=separation&precision=f64x2&t-max=1e4&dt=0.01&size=200")
    while figures(page)["jobs"] == 0:
        page.wait_for_timeout(20)
    page.select_option("#preset", "slack")
    settle(page, map="tension", size="200")
    assert figures(page)["tilesCancelled"] > 0


def test_a_parameter_recomputes_and_a_palette_does_not(page):
    visit(page)
    first = drawing(page)
    enter(page, "m2", "3")
    settle(page, m2="3")
    second = drawing(page)
    assert second != first

    page.requests.clear()
    page.select_option("#setting-palette", "gray")
    settle(page, palette="gray")
    third = drawing(page)
    page.click("#fit")
    page.wait_for_url(re.compile("color-range"))
    settle(page)
    assert second != third != drawing(page)
    assert not any("/tile" in url for url in page.requests)


def test_a_clicked_pixel_swings_and_can_be_scrubbed(page):
    visit(page)
    page.mouse.click(*at(page, 0.8, 0.3))
    expect(page.locator("#outcome")).to_contain_text("It flips after")
    expect(page.locator("#readout")).to_contain_text(re.compile(r"θ\s=\s2\.[56].*φ\s=\s-0\.[56]"))
    value = float(page.inner_text("#readout").split()[-2])
    assert page.inner_text("#outcome") == f"It flips after {value:#.4g} s"

    expect(page.locator("#clock")).not_to_have_text("0.00 s")
    poses = []
    for share, clock in [("0.25", "2.00 s"), ("0.75", "6.00 s"), ("0.25", "2.00 s")]:
        page.fill("#time", share)
        expect(page.locator("#clock")).to_have_text(clock)
        poses.append([drawing(page, canvas) for canvas in ("#pendulum", "#distance", "#energy")])
    assert poses[0][0] == poses[2][0]
    assert all(early != late for early, late in zip(poses[0], poses[1], strict=True))
    page.click("#play")
    expect(page.locator("#clock")).not_to_have_text("2.00 s")


@pytest.mark.parametrize("count", [1, 2, 3, 5])
def test_draws_a_joint_for_each_mass(page, count):
    reach = [round(9000 * (joint + 1) / count) for joint in range(count)]
    rightwards = [number for x in reach for number in (x, 0)]
    downwards = [number for y in reach for number in (0, -y)]

    def reply(route):
        frames = [[t, 0, 0, 0, *rightwards, 0, *downwards, 10.0**-t] for t in (0, 1, 2)]
        route.fulfill(json=route.fetch().json() | {"masses": [1] * count, "frames": frames})

    page.route(re.compile("/swing"), reply)
    visit(page, "map=flip&t-max=1&size=16")
    page.click("#map")
    page.fill("#time", "1")
    expect(page.locator("#clock")).to_have_text("2.00 s")
    picture = drawing(page, "#pendulum")

    def color(x, y):
        scale = 0.46e-4 * min(picture.size)
        return picture.getpixel((picture.width / 2 + scale * x, picture.height / 2 + scale * y))

    # Beside the arm, only a bob is drawn. The last is orange, and the neighbour's is blue.
    assert [color(x, 300) for x in reach] == [(236, 233, 244)] * (count - 1) + [(255, 180, 84)]
    assert color(reach[0] / 2, 300) == (0, 0, 0)
    red, _, blue = color(0, reach[-1])
    assert blue > red + 100
    red, _, blue = np.asarray(drawing(page, "#distance"), dtype=int).T
    assert (blue > red + 100).any()


def test_new_settings_release_the_same_start_and_new_axes_none(page):
    visit(page)
    page.mouse.click(*at(page, 0.9, 0.1))
    expect(page.locator("#play")).to_be_enabled()
    start = page.inner_text("#release")
    page.mouse.dblclick(*at(page, 0.2, 0.8))  # A zoom, which leaves that pixel behind.
    settle(page, span=0.5)
    enter(page, "damping", "5")
    expect(page.locator("#energy-title")).to_contain_text("not defined")
    assert page.inner_text("#release") == start
    page.select_option("#setting-y", "beta")
    expect(page.locator("#play")).to_be_disabled()


def test_says_when_the_neighbours_cannot_have_the_given_epsilon(page):
    for epsilon, ending in [("1e-12", "would not do."), ("pi/1000", "rad apart.")]:
        visit(page, f"map=flip&t-max=1&size=16&epsilon={epsilon}")
        page.click("#map")
        expect(page.locator("#release")).to_contain_text(ending)


def test_back_forgets_a_size(page):
    visit(page, "map=flip&t-max=1&size=8")
    enter(page, "size", "12")
    settle(page, size="12")
    page.go_back()
    expect(page.locator("#setting-size")).to_have_value("8")
    page.select_option("#preset", "slack")
    settle(page, map="tension")
    assert settings(page)["size"] == "8"


def test_a_view_that_comes_after_back_leaves_the_history_alone(page):
    visit(page)
    enter(page, "m2", "2")
    settle(page, m2="2")
    held = []
    page.route(re.compile("frame="), lambda route: held.append(route))
    page.click("#zoom-in")
    while not held:
        page.wait_for_timeout(20)
    page.go_back()
    held[0].continue_()
    expect(page.locator("#setting-m2")).to_have_value("1")
    page.go_forward()
    settle(page, m2="2", span="2")


def test_a_control_takes_a_unit(page):
    visit(page, "map=flip&t-max=1&size=16")
    for name, typed, kept in [("l1", "9.1 cm", "9.1cm"), ("g", "√96 m/s²", "sqrt96m/s^2")]:
        page.fill(f"#setting-{name}", typed)
        page.keyboard.press("Enter")
        settle(page, **{name: kept})
    expect(page.locator("body")).to_contain_text("arms 0.091 and 1 m, g = 9.79796 m/s²")


def test_tiles_that_fail_are_asked_for_again(page):
    page.route(re.compile("/tile"), lambda route: route.abort(), times=1)
    visit(page)
    assert page.errors == ["Failed to load resource: net::ERR_FAILED"]
    page.errors.clear()


def test_the_whole_map_is_a_presets_window_even_after_back(page):
    visit(page, "preset=proportions&size=16")
    page.keyboard.press("+")
    page.wait_for_url(re.compile("x-range=0.4"))
    enter(page, "g", "5")
    settle(page, g="5")
    page.go_back()
    expect(page.locator("#setting-g")).to_have_value("9.81")
    page.click("#zoom-whole")
    settle(page, **{"x-range": "0.2:5"})


def test_back_and_a_saved_address_show_the_same_picture(page):
    visit(page)
    first = drawing(page)
    page.keyboard.press("+")
    settle(page, span=1)
    page.select_option("#setting-x", "l2")
    settle(page, x="l2", theta="2")
    saved, last = page.url, drawing(page)

    page.go_back()
    page.go_back()
    expect(page.locator("#setting-span")).to_have_value("2")
    settle(page, span="2")
    assert drawing(page) == first
    page.goto(saved)
    settle(page)
    assert drawing(page) == last != first


def test_the_picture_the_recipe_and_the_command_agree(page, tmp_path):
    visit(page, "map=flip&t-max=2*pi&center=-2,1&span=2&size=40&annotate=true")
    saved = {}
    for kind in ("picture", "recipe"):
        with page.expect_download() as download:
            page.click(f"#save-{kind}")
        saved[kind] = tmp_path / download.value.suggested_filename
        download.value.save_as(saved[kind])
    page.click("#copy-command")
    expect(page.locator("#notice")).to_contain_text("Copied")
    command = page.evaluate("navigator.clipboard.readText()")
    script = f'chaosmap() {{ "$CHAOSMAP" "$@"; }}; {command} -o command.png'
    subprocess.run(["bash", "-c", script], cwd=tmp_path, check=True)

    picture = saved["picture"].read_bytes()
    assert picture == (tmp_path / "command.png").read_bytes()
    assert picture == render(f"--recipe {saved['recipe']}", tmp_path / "recipe.png").read_bytes()


@pytest.mark.parametrize("kind", ["picture", "recipe"])
def test_a_saved_file_has_what_was_typed_just_before(page, tmp_path, kind):
    visit(page, "map=flip&t-max=2&size=16")
    held = []
    page.route(re.compile("set.m2"), lambda route: held.append(route))
    page.fill("#setting-m2", "3")
    with page.expect_download() as download:
        page.click(f"#save-{kind}")
        while not held:
            page.wait_for_timeout(20)
        held[0].continue_()
    again = render(f"--recipe {download.value.path()}", tmp_path / "again.png")
    assert (
        again.read_bytes() == render("--t-max 2 --size 16 --m2 3", tmp_path / "a.png").read_bytes()
    )


def test_long_tick_labels_keep_apart_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    visit(page, "map=flip&t-max=1&center=2.170061447884653232234,-1&span=1e-20&size=8")
    edges = page.locator("#x-ticks span:not(:empty)").evaluate_all(
        "(spans) => spans.map((span) => span.getBoundingClientRect())"
        ".flatMap((box) => [box.left, box.right])"
    )
    assert len(edges) >= 4
    assert edges == sorted(edges)


def drop(page, name, content):
    files = page.evaluate_handle(
        """([name, bytes]) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([new Uint8Array(bytes)], name));
          return transfer;
        }""",
        [name, list(content)],
    )
    page.dispatch_event("#map", "drop", {"dataTransfer": files})


def test_a_dropped_picture_opens_its_view(page, tmp_path):
    visit(page)
    picture = render("--preset proportions --size 20", tmp_path / "map.png")
    drop(page, "map.png", picture.read_bytes())
    settle(page, x="l2", size="20")
    drop(page, "<b>cut.png", picture.read_bytes()[:40])
    expect(page.locator("#notice")).to_contain_text('"<b>cut.png": is a truncated PNG')
    forgive_refusals(page)


def test_errors_are_text_beside_their_control(page):
    visit(page)
    enter(page, "l1", "<img src=x>")
    expect(page.locator("#error-l1")).to_contain_text("<img src=x>")
    page.select_option("#setting-y", "theta")
    expect(page.locator("#error-y")).to_contain_text("both axes")
    expect(page.locator("#setting-y")).to_have_value("phi")
    assert page.url.endswith(SMALL)
    enter(page, "l1", "2")
    settle(page, l1="2")
    expect(page.locator("#error-l1")).to_be_empty()

    visit(page, "m1=<script>")
    expect(page.locator("#notice")).to_contain_text('m1 "<script>"')
    forgive_refusals(page)


class TestSystem:
    """Its words would be markup in a page and commands in a shell, and `size` is a setting too."""

    EVENT = "<b>it's</b> $(over)"

    @pytest.fixture
    def flags(self, tmp_path):
        (tmp_path / "spring.toml").write_text(f"""
            [system]
            name = "<img src=x> `spring`"
            coordinates = ["x"]
            parameters = {{ size = 4, M = 1 }}
            lagrangian = "M/2*x_dot^2 - size/2*x^2"
            events = [{{ name = "{self.EVENT}", when = "x < -1" }}]
        """)
        return f"--system {tmp_path}/spring.toml --size 64 --x-range 0:4 --y-range=-1:1 --t-max 9"

    def test_zooms_and_swings_with_its_own_controls(self, page):
        visit(page, "")
        expect(page.locator("#caption")).to_contain_text("<img src=x> `spring`")
        page.mouse.click(*at(page, 0.5 + 1 / 128, 0.5))
        # From x = 2.03 and nearly at rest, it passes -1 at about acos(-1/2.03)/2.
        expect(page.locator("#outcome")).to_contain_text(f"“{self.EVENT}” after 1.0")

        page.get_by_label("M", exact=True).fill("size")
        page.keyboard.press("Enter")
        settle(page, **{"system.set.M": "size", "size": "64"})
        expect(page.locator("#outcome")).to_contain_text("after 2.0")

        page.click("#zoom-in")
        page.wait_for_url(lambda _url: settings(page).get("x-range") != "0:4")
        settle(page, **{"system.set.M": "size"})
        page.select_option("#preset", "default")
        settle(page, **{"x-range": "0:4"})
        assert "system.set.M" not in settings(page)

    def test_names_its_outcomes_and_gives_a_command_for_them(self, page, tmp_path):
        visit(page, "map=outcome&size=32&x-range=0:4&y-range=-1:1&t-max=9&system.set.M=2*size")
        expect(page.locator("#key li").first).to_have_text(self.EVENT)
        expect(page.locator("#bar")).to_be_hidden()
        page.mouse.move(*at(page, 0.9, 0.5))
        expect(page.locator("#readout")).to_contain_text(self.EVENT)

        command = json.load(urlopen(page.url.replace("?", "api/view?")))["command"]
        line = command.replace("chaosmap", '"$CHAOSMAP"', 1) + " -q -o again.png"
        subprocess.run(["sh", "-c", line], cwd=tmp_path, check=True)
        picture = urlopen(page.url.replace("?", "api/picture?")).read()
        assert (tmp_path / "again.png").read_bytes() == picture

    def test_refuses_a_file_of_another_system(self, page, tmp_path):
        visit(page, "")
        page.set_input_files("#file", render("--system chain-1 --size 4", tmp_path / "other.png"))
        expect(page.locator("#notice-text")).to_contain_text("is of another system")
        forgive_refusals(page)
