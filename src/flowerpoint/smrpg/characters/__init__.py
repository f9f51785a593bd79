"""Internal. Character files, their legality, the builder and the sheet.

`file` is the format, and `kit` what its choices come to. `builder` revises a file by the pages in
`steps`, with the forms in `designs` and the dice in `chance`.
"""
