"""Files of hands: text, CSV, JSON Lines, workbooks and Parquet, as people and programs save them.

`source` gives a file's bytes, and `text` its lines. `formats` picks a `reader` by the content:
`delimited`, `json_lines`, `workbook` or `parquet`. From the first `rows`, `detect` finds the
`layout`, with `headings` and `columns`, which judge cells by their `looks`.

`output` picks a writer by the name. It writes the rows again with their `results`, into a file
that `replace` swaps in once it is whole.
"""
