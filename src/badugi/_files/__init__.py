"""Files of hands: plain text, CSV and TSV, as editors and spreadsheets save them.

`reader` streams the `rows` of a `text`. From the first of them, `detect` finds the `layout`, with
`headings` and `columns`, which judge cells by their `looks`. `csv_writer` writes the rows again
with their results, into a file that `replace` swaps in once it is whole.
"""
