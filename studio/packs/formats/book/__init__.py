"""The PDF. These modules choose what is printed and at what size, and Typst sets it from `templates/`."""
