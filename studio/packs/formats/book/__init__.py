"""The PDF. These modules choose what is printed and at what size, and Typst sets it from `templates/`.

Typst wraps, shapes and embeds the text. Python gives it JSON, with each board as an SVG. A picture is drawn for its
printed size, so Python first asks Typst how tall each title is, and only then chooses a page's grid.
"""
