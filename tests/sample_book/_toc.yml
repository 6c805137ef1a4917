format: jb-book
root: index
parts:
  - caption: Arithmetic
    chapters:
      - file: chapters/halving
      - file: chapters/doubling
  - caption: Look it up
    chapters:
      - file: chapters/glossary
