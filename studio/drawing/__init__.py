"""A scene becomes one list of shapes, which small painters put on a canvas, in SVG or on a page."""
