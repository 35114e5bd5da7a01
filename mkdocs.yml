site_name: badugi
site_description: Badugi poker for Python
strict: true

theme:
  name: material
  font: false # nothing from another host
  features: [navigation.sections, navigation.top, search.highlight, content.code.copy]

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            docstring_style: numpy
            docstring_section_style: list
            show_source: false
            show_root_heading: true
            separate_signature: true
            merge_init_into_class: true

nav:
  - index.md
  - install.md
  - For programmers:
      - ranking.md
      - showdowns.md
      - recipes.md
      - files.md
      - compiled.md
      - interop.md
      - draws.md
      - game.md
      - fair-dealing.md
      - histories.md
  - For bot authors:
      - bots.md
      - gpu.md
      - solver.md
  - For players:
      - players.md
      - betting.md
      - review.md
      - browser.md
  - reference.md
  - Inside:
      - algorithm.md
      - benchmarks.md
