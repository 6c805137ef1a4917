name: Test and publish

on:
  push:
    branches-ignore: [gh-pages]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    # The tests expect the whole book, in its order. A teacher's selection sets this.
    if: vars.SKIP_TESTS != 'true'
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.11", command: .ci/run }
          - { os: ubuntu-latest, python: "3.15", command: python run.py test }
          - { os: macos-latest, python: "3.13", command: python run.py test -k "not firefox" }
          - { os: windows-latest, python: "3.14", command: python run.py test -k "not firefox" }
    name: ${{ matrix.os }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - run: ${{ matrix.command }}

  publish:
    needs: test
    if: >-
      !cancelled() && needs.test.result != 'failure' && needs.test.result != 'cancelled'
      && github.event_name != 'pull_request'
      && github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write
      pages: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
          cache: pip
      - run: python run.py build
      # A branch, not a Pages artifact, because Colab opens notebooks only from a branch.
      - name: Push the site to gh-pages
        env:
          GIT_WORK_TREE: _build/html
        run: |
          touch "$GIT_WORK_TREE/.nojekyll"
          git read-tree --empty
          git add --all --force
          git config user.name "github-actions[bot]"
          git config user.email "github-actions[bot]@users.noreply.github.com"
          site=$(git commit-tree -m "Publish $GITHUB_SHA" "$(git write-tree)")
          git push --force origin "$site:refs/heads/gh-pages"
      # A push made with the workflow's own token may not start a Pages build.
      - name: Ask GitHub Pages to serve it
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh api --method POST "repos/$GITHUB_REPOSITORY/pages/builds" ||
            echo "::warning::In Settings > Pages, choose the gh-pages branch as the source."
