"""The page's panels in headless Chromium: settings, the swing, systems, saving and tours."""

import re

import numpy as np
import pytest
from page_support import (
    QUICK,
    at,
    control,
    copied,
    detail,
    drawing,
    enter,
    figures,
    finished_drawing,
    forgive_refusals,
    render,
    reveal,
    run_copied,
    settings,
    settle,
    visit,
    wait_for_picture,
    wait_until,
)
from PIL import Image
from playwright.sync_api import expect

pytest_plugins = ["page_support"]


def test_a_parameter_recomputes_and_colours_do_not(page):
    visit(page, QUICK)
    pictures = [finished_drawing(page)]
    reveal(page, "#slider-m2").fill("0.8")
    page.wait_for_url(re.compile("m2="))
    pictures.append(finished_drawing(page))
    assert page.input_value("#setting-m2") == settings(page)["m2"]

    computed = figures(page)["tilesComputed"]
    for change, expected in [
        (lambda: reveal(page, ".swatch:has-text('glacier')").click(), {"palette": "glacier"}),
        (lambda: page.click("#reverse"), {"palette": "glacier_r"}),
        (lambda: enter(page, "color-not-yet", "#ff0000"), {"color-not-yet": "#ff0000"}),
    ]:
        change()
        settle(page, **expected)
        pictures.append(finished_drawing(page))
    assert len({picture.tobytes() for picture in pictures}) == len(pictures)
    assert figures(page)["tilesComputed"] == computed


def test_a_control_appears_when_it_applies(page):
    visit(page, QUICK)
    expect(control(page, "color-cycles")).to_be_hidden()
    control(page, "color-scale").select_option("cycle")
    expect(control(page, "color-cycles")).to_be_visible()
    expect(control(page, "shade")).to_be_hidden()
    control(page, "map").select_option("outcome")
    expect(control(page, "shade")).to_be_visible()
    expect(page.locator(".swatch:has-text('prism')")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#bar")).to_be_hidden()


def test_a_control_takes_a_unit_and_shows_errors_as_text(page):
    visit(page, QUICK)
    before = page.url
    control(page, "y").select_option("theta")
    expect(page.locator("#error-y")).to_contain_text("both axes")
    expect(page.locator("#setting-y")).to_have_value("phi")
    enter(page, "l1", "<img src=x>")
    expect(page.locator("#error-l1")).to_contain_text("<img src=x>")
    assert page.url == before
    enter(page, "l1", "91 cm")
    settle(page, l1="91cm")
    expect(page.locator("#error-l1")).to_be_empty()

    page.goto("/?m1=<script>")
    expect(page.locator("#notice")).to_contain_text('m1 "<script>"')
    forgive_refusals(page)


def test_the_state_map_is_scrubbed_and_played(page):
    visit(page, "map=state&t-max=0.1")
    first = drawing(page)
    page.fill("#state-time", "0.6")
    settle(page, **{"t-max": "0.6"})
    assert drawing(page) != first
    page.click("#state-play")
    expect(page.locator("#state-play")).to_have_text("Pause")
    page.wait_for_url(lambda _url: float(settings(page)["t-max"]) > 0.7)


@pytest.mark.parametrize("device", [{"viewport": {"width": 120, "height": 120}}])
def test_a_click_on_an_energy_surface_lays_its_section_over_the_map(page):
    window = "x=y&x-range=-0.5:0.7&y=y_dot&y-range=-0.6:0.6"
    visit(page, f"system=henon-heiles&map=sali&energy=1/12&{window}&t-max=5")
    expect(page.locator("#section-hint")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator("#section")).to_be_visible()
    rows, columns = np.nonzero(np.asarray(drawing(page, "#section"))[..., 0] > 200)
    y, y_dot = (columns + 0.5) / 100 - 0.5, 0.6 - (rows + 0.5) / 100
    assert len(y) > 100
    # No crossing has more than the orbit's energy, but for the width of a dot.
    assert (y_dot**2 / 2 + y**2 / 2 - y**3 / 3).max() < 1 / 12 + 0.01
    assert np.hypot(y - 0.1, y_dot).min() < 0.02  # The orbit comes back to its start.


@pytest.mark.parametrize("device", [{"viewport": {"width": 375, "height": 500}}])
def test_on_a_phone_the_swing_is_folded_so_that_a_section_shows(page):
    window = "x=y&x-range=-0.5:0.7&y=y_dot&y-range=-0.6:0.6"
    visit(page, f"system=henon-heiles&map=sali&energy=1/12&{window}&t-max=1")
    page.keyboard.press("Enter")
    expect(page.locator("#section")).to_be_visible()
    assert page.locator("#swing").bounding_box()["height"] < 60
    page.click("#fold-swing")
    expect(page.locator("#pendulum")).to_be_visible()


def test_the_maps_keys_work_while_a_slider_has_the_focus(page):
    visit(page, QUICK)
    reveal(page, "#slider-m2").focus()
    page.keyboard.press("k")
    expect(page.locator("#notice")).to_contain_text("Kept as view 1")


@pytest.mark.parametrize("device", [{"viewport": {"width": 200, "height": 400}}])
def test_a_typed_place_keeps_time_following(page):
    visit(page, QUICK)
    for text, address in [("petals", "span=0.6"), ("2.6, -0.4, 0.5", "t-max=auto")]:
        reveal(page, "#place").fill(text)
        page.keyboard.press("Enter")
        page.wait_for_url(re.compile(address))
        expect(page.locator("#follow-t-max")).to_contain_text("Time follows")


@pytest.mark.parametrize("device", [{"viewport": {"width": 800, "height": 300}}])
def test_a_clicked_pixel_swings_with_neighbours_from_the_view(page):
    visit(page, "map=flip&t-max=4&center=2.6,0.6&span=1e-2&size=800x300")
    page.mouse.click(*at(page, 0.1, 0.4))
    expect(page.locator("#outcome")).to_contain_text("It flips after")
    expect(page.locator("#readout")).to_contain_text(re.compile(r"θ\s=\s2\.59.*φ\s=\s0\.60"))
    value = float(page.text_content("#readout").split()[0])
    assert page.inner_text("#outcome") == f"It flips after {value:#.4g} s"
    spacing = float(re.search(r"start (\S+) rad apart", page.inner_text("#release"))[1])
    assert 12 * spacing < 1e-2

    poses = []
    for share, clock in [("0.25", "1.00 s"), ("0.75", "3.00 s"), ("0.25", "1.00 s")]:
        page.fill("#time", share)
        expect(page.locator("#clock")).to_have_text(clock)
        poses.append([drawing(page, canvas) for canvas in ("#pendulum", "#distance", "#energy")])
    assert poses[0][0] == poses[2][0]
    assert all(early != late for early, late in zip(poses[0], poses[1], strict=True))
    page.click("#play")
    expect(page.locator("#clock")).not_to_have_text("1.00 s")

    start = settings(page)["start"]
    enter(page, "damping", "5")
    expect(page.locator("#energy")).to_be_hidden()
    assert settings(page)["start"] == start
    control(page, "y").select_option("beta")
    expect(page.locator("#swing")).to_be_hidden()


@pytest.mark.parametrize("count", [1, 3])
def test_draws_a_joint_for_each_mass(page, count):
    reach = [round(9000 * (joint + 1) / count) for joint in range(count)]
    rightwards = [number for x in reach for number in (x, 0)]
    downwards = [number for y in reach for number in (0, -y)]

    def reply(route):
        frames = [[t, 0, 0, 0, *rightwards, 0, *downwards, 10.0**-t] for t in (0, 1, 2)]
        route.fulfill(json=route.fetch().json() | {"masses": [1] * count, "frames": frames})

    page.route(re.compile("/swing"), reply)
    visit(page, f"{QUICK}&start=2,-1")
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


def save(page, kind, folder):
    with page.expect_download() as download:
        reveal(page, f"#save-{kind}").click()
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def test_the_picture_the_recipe_and_the_command_agree_at_any_size(page, tmp_path):
    visit(page, QUICK)
    reveal(page, "#save-width").fill("2500")
    page.fill("#save-height", "20")
    recipe = save(page, "recipe", tmp_path)
    run_copied(page, "#copy-command", "-o command.png", tmp_path)
    picture = Image.open(save(page, "picture", tmp_path))
    expect(page.locator("#notice")).to_contain_text("is saved")
    assert picture.size == (2500, 20)
    for other in (tmp_path / "command.png", render(f"--recipe {recipe}", tmp_path / "recipe.png")):
        assert picture.tobytes() == Image.open(other).tobytes()


@pytest.mark.parametrize("flags", ["--t-max 0.5 --size 3000x2000"])
def test_an_address_that_brings_a_size_is_saved_at_it(page):
    window = "--t-max 0.5 --center 2.5,-1 --span 1"
    visit(page, "map=flip&t-max=0.5&center=2.5,-1&span=1&size=300x600&samples=5")
    settle(page, size="400", span=2, center=(2.5, -1))  # The screen shows all of its window.
    command = f"chaosmap render --map flip {window} --size 300x600 --samples 5"
    assert copied(page, "#copy-command") == command
    enter(page, "m2", "2")
    assert copied(page, "#copy-command").replace(" --m2 2", "") == command
    page.locator("#zoom-out").dispatch_event("click")
    assert copied(page, "#copy-command").endswith("--span 4 --size 300 --samples 5")

    visit(page, "")
    assert copied(page, "#copy-command").startswith(
        "chaosmap render --map flip --t-max 0.5 --size 3000x2000"
    )


def test_a_command_has_no_colour_range_that_render_would_ignore(page):
    visit(page, f"{QUICK}&color-range=fit")
    assert "--color-range fit" in copied(page, "#copy-command")
    control(page, "map").select_option("outcome")
    settle(page, map="outcome", **{"color-range": "fit"})
    assert "--color-range" not in copied(page, "#copy-command")


def test_a_long_save_shows_progress_and_can_be_cancelled(page):
    visit(page, QUICK)
    reveal(page, "#save-width").fill("1000000")
    page.click("#save-picture")
    expect(page.locator("#error-save")).to_contain_text("size")
    page.fill("#save-width", "20000")
    with page.expect_download() as download:
        page.click("#save-picture")
    page.wait_for_function("() => document.querySelector('#save-progress').value > 0")
    page.click("#cancel-saving")
    expect(page.locator("#notice")).to_contain_text("not saved")
    assert download.value.failure()
    forgive_refusals(page)


def test_a_saved_file_has_what_was_typed_just_before(page):
    visit(page, QUICK)
    held = []
    page.route(re.compile("set.title"), lambda route: held.append(route))
    control(page, "annotate").click()
    control(page, "title").fill("Mine")
    with page.expect_download() as download:
        page.click("#save-recipe")
        wait_until(page, lambda: held)
        held[0].continue_()
    assert 'title = "Mine"' in download.value.path().read_text()


def test_kept_views_outlast_the_page_and_become_a_tour(page, tmp_path):
    visit(page, QUICK)
    page.keyboard.press("k")
    for span in (4, 8):
        page.keyboard.press("-")
        settle(page, span=span)
        page.keyboard.press("k")
    expect(page.locator("#stops li")).to_have_count(3)
    page.reload()
    wait_for_picture(page)
    reveal(page, "#stops li:nth-child(3) [aria-label='Move earlier']").click()
    page.click("#stops li:first-child [aria-label=Remove]")
    assert re.findall(r"span=(\d+)", page.inner_text("#tour-command")) == ["8", "4"]
    run_copied(page, "#copy-tour", "--size 16 --frames 3 -o frames/", tmp_path)
    assert len(list(tmp_path.glob("frames/*.png"))) == 3
    page.click("#stops li:last-child .stop")
    settle(page, span=4)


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


def test_a_dropped_picture_opens_its_view_and_its_system(page, tmp_path):
    visit(page, QUICK)
    picture = render("--system magnetic --t-max 0.5 --size 20", tmp_path / "map.png")
    drop(page, "map.png", picture.read_bytes())
    expect(page.locator("#formulas")).to_have_value(re.compile("three magnets"))
    drop(page, "<b>cut.png", picture.read_bytes()[:40])
    expect(page.locator("#notice")).to_contain_text('"<b>cut.png": is a truncated PNG')
    forgive_refusals(page)


@pytest.mark.parametrize("device", [{"viewport": {"width": 240, "height": 240}}])
@pytest.mark.parametrize("has_cards", [True])
def test_the_gallery_shows_each_system_and_opens_it(page):
    visit(page, QUICK)
    card = reveal(page, "#gallery .card:first-child canvas")
    card.scroll_into_view_if_needed()
    wait_until(page, lambda: detail(drawing(page, "#gallery .card:first-child canvas")) > 0.2)
    page.click("#gallery .card:has-text('magnetic')")
    page.wait_for_url(re.compile("system=magnetic"))
    expect(page.locator("#key")).to_contain_text("right magnet")


@pytest.mark.parametrize("device", [{"viewport": {"width": 300, "height": 700}}])
@pytest.mark.parametrize("has_cards", [True])
def test_every_card_in_sight_has_a_preview_before_any_is_sharpened(page):
    def reply(route):
        route.fulfill(json=view | {"width": 8, "height": 8, "passes": [2, 1]})

    def paint(route):
        shrinks.append(2 if "shrink=2" in route.request.url else 1)
        route.fulfill(body=bytes(4 * (8 // shrinks[-1]) ** 2))

    visit(page, QUICK)
    wait_for_picture(page, "smooth")
    view, shrinks = page.request.get(f"/api/view?{QUICK}").json(), []
    page.route(re.compile("screen=144x90"), reply)
    page.route(re.compile("/image"), paint)
    page.click("#places-tab")
    wait_until(page, lambda: 1 in shrinks)
    assert shrinks.index(1) > 1
    wait_until(page, lambda: shrinks.count(1) == shrinks.count(2))


@pytest.mark.parametrize("device", [{"viewport": {"width": 300, "height": 400}}])
def test_each_example_is_a_view_and_its_card_leads_there(page):
    visit(page, QUICK)
    examples = page.request.get("/api/setup").json()["examples"]
    assert len(examples) == 3
    for example in examples:
        view = page.request.get("/api/view", params=dict(example["address"]) | {"size": "8"})
        assert view.ok, view.text()
    reveal(page, "#examples .card:has-text('stirring')").click()
    settle(page, map="state")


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
        window = "--size 400 --x-range 0:4 --y-range=-1:1"
        return f"--system {tmp_path}/spring.toml {window} --t-max 3"

    def test_is_edited_and_its_address_reopens_in_another_explorer(self, page, explore):
        visit(page, "")
        expect(page.locator("#caption")).to_contain_text("<img src=x> `spring`")
        page.keyboard.press("Enter")
        # From x = 2 at rest, it passes -1 after a third of its period of pi.
        expect(page.locator("#outcome")).to_contain_text(f"“{self.EVENT}” after 1.0")

        formulas = reveal(page, "#formulas")
        text = formulas.input_value()
        formulas.fill(text.replace("size/2", "sise/2"))
        expect(page.locator("#backdrop mark")).to_have_text("sise")
        expect(page.locator("#error-system")).to_contain_text("sise")
        edited = text.replace("size/2", "size/8")
        formulas.fill(edited)
        expect(page.locator("#outcome")).to_contain_text("after 2.")
        expect(page.locator("#backdrop mark")).to_have_count(0)
        assert formulas.input_value() == edited
        picture, outcome = finished_drawing(page), page.text_content("#outcome")

        other = explore().address
        page.goto(other + "?" + page.url.split("?")[1])
        assert finished_drawing(page) == picture
        expect(page.locator("#outcome")).to_have_text(outcome)
        assert "size/8" in page.input_value("#formulas")
        page.goto("about:blank")
        page.requests[:] = [url for url in page.requests if not url.startswith(other)]
        forgive_refusals(page)

    def test_names_its_outcomes_and_is_carried_by_the_command(self, page, tmp_path):
        visit(page, "")
        enter(page, "system.set.M", "size/4")
        control(page, "map").select_option("outcome")
        settle(page, map="outcome", **{"system.set.M": "size/4"})
        expect(page.locator("#key li").first).to_have_text(self.EVENT)
        page.mouse.move(*at(page, 0.9, 0.33))
        expect(page.locator("#readout")).to_contain_text(self.EVENT)

        reveal(page, "#save-width").fill("32")
        run_copied(page, "#copy-command", "-o command.png", tmp_path)
        saved = save(page, "picture", tmp_path)
        assert Image.open(saved).tobytes() == Image.open(tmp_path / "command.png").tobytes()
        assert "`spring`" in Image.open(saved).text["chaosmap"]
