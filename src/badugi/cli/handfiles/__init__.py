"""Files of hands: plain text, CSV and TSV, as editors and spreadsheets save them.

`reader` streams the `rows` of a file. From the first of them, `detect` finds the `layout`, with
`headings` and `columns`, which judge cells by their `looks`. `table` writes the rows out again
with their results, into a file that `replace` swaps in once it is whole.
"""
