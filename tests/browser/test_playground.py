"""What a reader can do to a playground: by mouse, touch, keys and links."""

import csv

import pytest
from playwright.sync_api import expect

from mlbook_utils.labs import OwnFunction
from mlbook_utils.notebooks.source import exercises_of
from mlbook_utils.paths import build_folder
from tools.chapter import address_of, playgrounds
from tools.editor import editor_of, paste
from tools.hands import LISTEN, caption_of, center, drag, playground_of

PLAYGROUNDS = playgrounds()
SOURCE, BIRDS = PLAYGROUNDS["your_own_birds"]
COUNT = sum(len(points.start) for points in BIRDS.points.values())
OWN = [
    (name, keyword)
    for name, (_, playground) in PLAYGROUNDS.items()
    for keyword, control in playground.controls.items()
    if isinstance(control, OwnFunction)
]
# The spot within the axes that is farthest from every point.
EMPTY_SPOT = """(figure) => {
    const box = figure.querySelector(".lab-panel").getBoundingClientRect();
    const points = [...figure.querySelectorAll(".point")]
        .map((point) => point.getBoundingClientRect());
    const room = ([x, y]) =>
        Math.min(...points.map((point) => Math.hypot(point.x - x, point.y - y)));
    const across = [0.35, 0.5, 0.65, 0.8].map((share) => box.x + share * box.width);
    const down = [0.25, 0.4, 0.55, 0.7].map((share) => box.y + share * box.height);
    return across.flatMap((x) => down.map((y) => [x, y]))
        .sort((a, b) => room(b) - room(a))[0];
}"""


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1280, "height": 1000}) as context:
        yield context.new_page()


@pytest.fixture
def birds(page, site):
    page.goto(site + address_of(SOURCE))
    page.evaluate(LISTEN)
    return playground_of(page, BIRDS.name)


def test_a_point_moves_before_python_arrives_and_the_picture_catches_up(page, birds):
    held = []
    page.context.route("**/libraries.bin", lambda route: held.append(route))
    point = birds.locator(".point").last
    point.evaluate("point => point.scrollIntoView({block: 'center'})")
    before = center(point)
    drag(point, 60, -30, steps=20)
    assert center(point) == pytest.approx((before[0] + 60, before[1] - 30), abs=1.5)
    expect(birds.get_by_role("status")).to_contain_text("Loading Python")
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    assert caption_of(birds) == BIRDS.draw(page.evaluate("lastState"))["caption"]


def test_states_that_python_has_no_time_for_are_dropped(page, birds):
    drag(birds.locator(".point").last, 5, 5)
    caption_of(birds)
    calls = birds.evaluate(
        """async (figure) => {
            let calls = 0;
            const { call } = mlbook.python;
            mlbook.python.call = (...values) => (calls++, call(...values));
            const point = figure.querySelector(".point");
            for (let n = 0; n < 30; n++) {
                point.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowUp"}));
                await null;
            }
            while (figure.ariaBusy === "true")
                await new Promise((go) => setTimeout(go));
            return calls;
        }"""
    )
    assert calls <= 2
    top = BIRDS.panels[0].get_ylim()[1]
    assert page.evaluate("lastState.journal[0][1]") > 0.9 * top


def test_the_mouse_adds_paints_and_erases(page, birds):
    points, (x, y) = birds.locator(".point"), birds.evaluate(EMPTY_SPOT)
    birds.get_by_role("button", name="Gentoo", exact=True).click()
    page.mouse.click(x, y)
    assert center(points.last) == pytest.approx((x, y), abs=1.5)
    assert points.last.get_attribute("aria-label").startswith("Gentoo at")
    birds.get_by_role("button", name="Erase").click()
    page.mouse.click(x, y)
    expect(points).to_have_count(COUNT)
    birds.get_by_role("button", name="Clear").click()
    assert caption_of(birds) == BIRDS.draw(BIRDS.start | {"journal": []})["caption"]
    birds.get_by_role("button", name="Adelie", exact=True).click()
    page.mouse.move(x, y)
    page.mouse.down()
    for _ in range(60):
        page.mouse.move(x - 70, y, steps=3)
        page.mouse.move(x, y, steps=3)
    page.mouse.up()
    expect(points).to_have_count(BIRDS.points["journal"].most + 1)


def test_the_keyboard_moves_adds_and_removes_and_is_not_trapped(page, birds):
    points, keys = birds.locator(".point"), page.keyboard
    birds.get_by_role("button", name="Clear").focus()
    keys.press("Tab")
    expect(points.first).to_be_focused()
    x, y = center(points.first)
    keys.press("ArrowRight")
    assert center(points.first)[0] > x + 3
    keys.press("Enter")
    expect(points.nth(1)).to_be_focused()
    keys.press("Delete")
    expect(points).to_have_count(COUNT - 1)
    keys.press("Tab")
    expect(birds.locator(".handle")).to_be_focused()
    keys.press("Delete")
    keys.press("Tab")
    expect(birds.locator("form :focus")).to_have_count(1)
    birds.get_by_role("button", name="Add one").press("Enter")
    expect(points).to_have_count(COUNT)
    expect(points.last).to_be_focused()


def test_a_finger_drags_a_point_and_a_swipe_that_misses_scrolls(browser, site):
    phone = {"viewport": {"width": 375, "height": 740}, "has_touch": True}
    with browser.new_context(is_mobile=True, **phone) as context:
        page = context.new_page()
        page.goto(site + address_of(SOURCE))
        birds, device = playground_of(page, BIRDS.name), context.new_cdp_session(page)

        def swipe(x, y):
            for step in range(7):
                touch = {"touchPoints": [{"x": x, "y": y - 8 * step}]}
                kind = "touchMove" if step else "touchStart"
                device.send("Input.dispatchTouchEvent", {"type": kind} | touch)
                page.wait_for_timeout(40)
            device.send(
                "Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []}
            )

        page.touchscreen.tap(*birds.evaluate(EMPTY_SPOT))
        expect(birds.locator(".point")).to_have_count(COUNT + 1)
        scrolled, (x, y) = page.evaluate("scrollY"), center(birds.locator(".handle"))
        swipe(x, y)
        assert center(birds.locator(".handle"))[1] == pytest.approx(y - 48, abs=2)
        assert page.evaluate("scrollY") == scrolled
        swipe(*birds.evaluate(EMPTY_SPOT))
        assert page.evaluate("scrollY") > scrolled + 10
        expect(birds.locator(".point")).to_have_count(COUNT + 1)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("_".join(["40,15,0"] * 5000), "more than the"),
        ("40,15,0_41,1", "damaged"),
        ("40,15,9", "damaged"),
        ("40,15,0.5", "damaged"),
        ("1e999,15,0", "damaged"),
        ("<img src=x>,15,0", "damaged"),
        ("40,15,0&new=", "damaged"),
    ],
    ids=range(7),
)
def test_a_bad_link_is_refused_and_changes_nothing(page, site, rows, words):
    page.goto(f"{site}{address_of(SOURCE)}#playground={BIRDS.name}&journal={rows}")
    birds = playground_of(page, BIRDS.name)
    expect(birds.locator(".note")).to_contain_text(words)
    expect(birds.locator(".point")).to_have_count(COUNT)


def test_a_drawing_leaves_as_a_link_and_as_a_table(page, site):
    [(source, shared)] = [found for found in PLAYGROUNDS.values() if found[1].shareable]
    [(keyword, points)] = shared.points.items()
    errors = []
    page.on("pageerror", errors.append)
    page.goto(site + address_of(source))
    page.evaluate(LISTEN)
    figure = playground_of(page, shared.name)
    figure.get_by_role("button", name="XOR").click()
    drag(figure.locator(".point").last, 12, 12)
    caption, rows = caption_of(figure), page.evaluate("lastState")[keyword]
    with page.expect_download() as download:
        figure.get_by_role("button", name="Download CSV").click()
    _, *table = csv.reader(download.value.path().read_text("utf-8").splitlines())
    saved = [[float(x), float(y), points.names.index(name)] for x, y, name in table]
    assert saved == rows
    figure.get_by_role("button", name="Copy link").click()
    link = page.evaluate("location.href")
    page.goto("about:blank")
    page.goto(link)
    assert caption_of(playground_of(page, shared.name)) == caption
    assert caption != shared.first_picture["caption"]
    assert not errors


@pytest.mark.parametrize(("name", "keyword"), OWN)
def test_the_code_in_an_editor_drives_the_picture_on_request(page, site, name, keyword):
    source, playground = PLAYGROUNDS[name]
    function = playground.controls[keyword].name
    [exercise] = [e for e in exercises_of(source) if e.function == function]
    page.goto(site + address_of(source))
    figure, form = playground_of(page, name), editor_of(page, exercise.check)
    for code, words in [
        (exercise.starter.partition("\n")[0] + "\n    return ...", f"Write {function}"),
        (f"def {function}(*inputs):\n    return 1 / 0", "line 2. ZeroDivisionError"),
        (exercise.answer, playground.draw(playground.start)["caption"][-12:]),
    ]:
        paste(form, code)
        form.get_by_role("button", name="See it in the playground").click()
        assert words in caption_of(figure)
        expect(figure).to_be_in_viewport()


def test_a_link_never_runs_the_readers_code(page, site):
    name, keyword = OWN[0]
    page.goto(
        f"{site}{address_of(PLAYGROUNDS[name][0])}#playground={name}&{keyword}=yes"
    )
    figure = playground_of(page, name)
    assert caption_of(figure) == PLAYGROUNDS[name][1].first_picture["caption"]
    expect(figure.locator("[data-own]")).not_to_be_checked()


def test_from_a_file_it_says_why_the_picture_does_not_follow(page, site):
    page.goto((build_folder() / "html" / address_of(SOURCE)).as_uri())
    birds = playground_of(page, BIRDS.name)
    drag(birds.locator(".point").last, 30, 0)
    expect(birds.get_by_role("status")).to_contain_text("python -m http.server")


def test_without_scripts_it_shows_its_starting_picture(browser, site):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(site + address_of(SOURCE))
        birds = page.locator(f"[data-playground={BIRDS.name}]")
        expect(birds.locator(".still-points path").first).to_be_visible()
        expect(birds.locator(".lab-overlay path").first).to_be_visible()
