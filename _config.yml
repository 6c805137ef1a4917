title: Machine Learning in Motion
author: the mlbook authors
copyright: "2027"

# Set this to show Binder and Colab links. Under GitHub Actions it may stay empty.
repository:
  url: ""

exclude_patterns: [".*", "**/.*", _build, mlbook-notebooks, mlbook_utils, tests]

execute:
  execute_notebooks: cache
  timeout: 600
  run_in_temp: true
  stderr_output: warn

parse:
  myst_enable_extensions: [colon_fence, dollarmath]

latex:
  use_jupyterbook_latex: false

sphinx:
  config:
    # Jupyter Book's list, less the extensions that ask other hosts for scripts.
    extensions:
      - myst_nb
      - jupyter_book
      - sphinx_book_theme
      - sphinx_comments
      - sphinx_copybutton
      - sphinx_external_toc
      - mlbook_utils.site
    include_patterns: [index.md, chapters/*.md]
    language: en
    myst_heading_anchors: 3
    nb_execution_raise_on_error: true
    nb_ipywidgets_js: {}
    nb_merge_streams: true
    numfig: false # It would reread every page after each edit.
    html_copy_source: false
    html_math_renderer: mathml
    html_use_index: false
    html_sidebars:
      "**": [navbar-logo.html, search-button-field.html, contents.html]
    html_theme_options:
      search_bar_text: Search the book
      navbar_persistent: []
      secondary_sidebar_items: []
      article_header_end: [theme-switcher.html, search-button.html]
      use_download_button: false
      use_fullscreen_button: false
      back_to_top_button: false
      pygments_light_style: github-light-high-contrast
      pygments_dark_style: github-dark-high-contrast
    html_context:
      default_mode: auto
