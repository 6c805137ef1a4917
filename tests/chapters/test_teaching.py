"""The teacher's plan and the short path agree with the pages that they schedule."""

import re

import pytest

from mlbook_utils.notebooks.markdown import sections
from mlbook_utils.paths import book_root
from tools.chapter import notebooks
from tools.minutes import SENTENCE, minutes, sentence


def text_of(path):
    return (book_root() / path).read_text(encoding="utf-8")


PLAN = text_of("chapters/teaching.md")
ROW = re.compile(r"^\| \[(.*)\]\(([\w-]+)\.md\) \| (\d*) ?\| (\d+) \|$", re.M)
PAGES = notebooks()
COURSE = re.findall(r"chapters/(.*)", text_of("_toc.yml").split("Look it up")[0])
SHORT_PATH = dict(sections(text_of("index.md")))["the-short-path"]
STOPS = re.findall(r"chapters/([\w-]+)\.md\)", SHORT_PATH)


@pytest.mark.parametrize("name", COURSE)
def test_each_page_states_the_time_that_it_takes(name):
    assert SENTENCE.findall(text_of(PAGES[name])) == [sentence(PAGES[name])]


def test_the_plan_has_every_page_in_order_with_its_own_title_and_minutes():
    expected = []
    for name in COURSE:
        text = text_of(PAGES[name])
        times = re.findall(r"\d+", SENTENCE.search(text)[0])
        lesson, exercises = ["", *times][-2:]  # A project has only one.
        expected.append((re.search(r"^# (.*)", text, re.M)[1], name, lesson, exercises))
    assert ROW.findall(PLAN) == expected


def test_the_plan_counts_the_chapters_and_projects():
    projects = sum(name.startswith("project-") for name in COURSE)
    assert f"{len(COURSE) - projects} chapters and {projects} projects" in PLAN


def test_each_of_the_twelve_weeks_adds_up_to_four_to_six_hours():
    weeks = PLAN.split("### Week ")[1:]
    assert len(weeks) == 12
    for week in weeks:
        rows = ROW.findall(week)
        lessons, exercises = (sum(int(row[i] or 0) for row in rows) for i in (2, 3))
        assert f"| **Total** | **{lessons}** | **{exercises}** |" in week
        assert 4 <= round((lessons + exercises) / 60) <= 6


def test_the_short_path_has_twelve_chapters_in_order_and_states_their_time():
    assert len(STOPS) == 12
    assert sorted(STOPS, key=COURSE.index) == STOPS
    hours = sum(minutes(PAGES[name])[0] for name in STOPS) / 60
    assert f"about {hours:.0f} hours" in SHORT_PATH


@pytest.mark.parametrize("name", STOPS[1:])
def test_the_short_path_reads_or_skims_whatever_a_chapter_needs(name):
    needs = re.search(r"^You need .*?About \d+ min", text_of(PAGES[name]), re.M)[0]
    needed = set(re.findall(r"\(([\w-]+)\.md", needs)) - {"glossary"}
    assert needed
    assert needed <= set(re.findall(r"chapters/([\w-]+)\.md", SHORT_PATH))
