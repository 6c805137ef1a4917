import pytest

from mlbook_utils.notebooks.links import Repository, find_repository, launch_links


def configure(book, text):
    (book / "_config.yml").write_text(text, encoding="utf-8")


@pytest.mark.parametrize("config", ["", "repository:", "repository: {url: ''}"])
def test_no_repository_means_no_links(sample_book, config):
    configure(sample_book, config)
    assert launch_links(sample_book, "softmax") == {}


def test_links_follow_the_publishing_repository(sample_book, monkeypatch):
    monkeypatch.setenv("GITHUB_REPOSITORY", "school/ml")
    assert launch_links(sample_book, "k-means") == {
        "Binder": "https://mybinder.org/v2/gh/school/ml/HEAD"
        "?urlpath=lab%2Ftree%2Fmlbook-notebooks%2Fk-means.ipynb",
        "Colab": "https://colab.research.google.com/github/school/ml"
        "/blob/gh-pages/notebooks/k-means.ipynb",
    }


@pytest.mark.parametrize("ending", ["", "/", ".git"])
def test_the_setting_wins(sample_book, monkeypatch, ending):
    monkeypatch.setenv("GITHUB_REPOSITORY", "fork/other")
    configure(sample_book, f"repository:\n  url: https://github.com/a/ml.book{ending}")
    assert find_repository(sample_book) == Repository("a", "ml.book")


@pytest.mark.parametrize(
    "setting",
    [
        "{url: school/ml}",
        "{url: 'https://example.org/school/ml'}",
        "{url: 'https://github.com/school/ml/tree/main'}",
        "{url: 'https://github.com/school/my book'}",
        "{url: 7}",
        "https://github.com/school/ml",
    ],
)
def test_a_setting_that_would_give_dead_links_is_refused(sample_book, setting):
    configure(sample_book, f"repository: {setting}")
    with pytest.raises(ValueError, match="https://github.com/OWNER/NAME"):
        launch_links(sample_book, "softmax")


def test_a_broken_configuration_is_named(sample_book):
    configure(sample_book, "repository: [")
    with pytest.raises(ValueError, match="_config.yml is not valid YAML"):
        launch_links(sample_book, "softmax")


def test_site_addresses():
    assert Repository("School", "ML").site == "https://school.github.io/ML/"
    assert Repository("School", "school.github.io").site == "https://school.github.io/"
