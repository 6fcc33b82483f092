// The pages that name things, and the lines that run along the top and foot of the others.

#import "style.typ": *

#let paper = data.layout.paper
#let unit = paper.width / 6 // titles grow with the paper
#let logo = if data.logo_width != none { image("logo.png", width: data.logo_width * 1in, alt: "Logo") }
#let under-title = if data.subtitle != "" { data.subtitle } else { data.summary }

// Marks the page for the contents and for the PDF's bookmarks, and prints nothing.
#let bookmark(title) = place(hide(box(width: 0pt, height: 0pt, heading(title))))

#let titles(ink) = {
  bold-serif(fill: ink, fitted(data.title, 36pt * unit, 1.6in * unit))
  v(0.28in)
  text(fill: ink, fitted(under-title, 13pt * unit, 0.6in * unit))
}

#let first-credit = if data.credits != () { fitted(data.credits.first(), 10pt * unit, 0.5in) }

// The white round it means that it needs no bleed. A board for which no room is left is not printed.
#let cover() = page(margin: 0.52in, {
  set align(center)
  let board = layout(room => {
    let source = data.cover.board
    let scale = calc.min((room.width - 0.2in).inches() / source.width, room.height.inches() / source.height)
    if scale >= 1 { picture(source, scale: scale) }
  })
  let panel = block(
    width: 100%,
    height: 100%,
    radius: 0.1in,
    fill: rgb(data.cover.colour),
    inset: (x: 0.35in, top: 0.65in * unit, bottom: 0.45in * unit),
    grid(columns: 1fr, rows: (auto, 1fr), row-gutter: 0.35in * unit, titles(rgb(data.cover.ink)), align(horizon, board)),
  )
  let foot = (first-credit, logo).filter(each => each != none).map(each => pad(bottom: 0.03in, each))
  grid(columns: 1fr, rows: (1fr, auto), row-gutter: 0.2in, panel, ..foot)
})

// It stands in for the cover in a book's interior, so that every other page keeps its number and its side.
#let title-page() = page({
  set align(center)
  v(1fr)
  titles(luma(0))
  v(3fr)
  first-credit
})

#let imprint() = page({
  v(1fr)
  bold-serif(12pt, wrapped(data.title))
  v(0.14in)
  let proved = data.summary + ". Each puzzle has exactly one answer, proved by two separate solvers."
  let lines = (data.subtitle, ..data.credits, proved, data.address).filter(line => line != "")
  text(8.5pt, fill: muted, wrapped(lines.join("\n")))
})

#let chapter-title(title) = {
  block(bold-serif(20pt, title), below: 0.16in)
  block(line(length: 0.6in, stroke: 2.5pt + accent), below: 0.28in)
}

#let contents() = {
  chapter-title("Contents")
  context for entry in query(<listed>) {
    let (title, detail) = entry.value
    block(width: 100%, breakable: false, inset: (y: 0.13in), stroke: (bottom: gray-rule), {
      let number = link(entry.location(), str(entry.location().page()))
      serif(11pt, grid(columns: (1fr, 0.6in), wrapped(title), align(right, number)))
      if detail != "" { block(inset: (top: 0.09in), small(detail)) }
    })
  }
}

#let section-page(section) = {
  set align(center)
  v(paper.height * 0.27in - data.layout.top * 1in)
  block(text(10pt, weight: "bold", fill: muted, section.above), below: 0.3in)
  bold-serif(fitted(section.title, 26pt * unit, 1.4in))
  block(line(length: 0.8in, stroke: 2.5pt + accent), above: 0.28in, below: 0.26in)
  block(text(10pt, fill: muted, section.detail), below: 0.16in)
  if section.hardest > 0 { block(discs(section.hardest)) }
  block(width: 80%, above: 0.35in, context fitted(section.text, text.size, 1.9in))
}

// The top of a booklet's first page.
#let booklet-head() = {
  let words = {
    bold-serif(fitted(data.title, if data.layout.wide { 32pt } else { 24pt }, 1in))
    v(0.18in)
    text(10.5pt, wrapped((data.subtitle, data.summary).filter(line => line != "").join("\n")))
    let lines = (..data.credits, data.address).filter(line => line != "")
    if lines != () { block(above: 0.12in, small(wrapped(lines.join(" · ")))) }
  }
  grid(columns: (1fr, auto), words, if logo != none { pad(left: 0.2in, logo) })
  block(line(length: 100%, stroke: 1.5pt + accent), above: 0.18in, below: 0.26in)
  block(bold-serif(12pt, "Rules"), below: 0.18in)
}

// A margin has room for two lines of small type. What it repeats stands in full on another page, so words that do
// not fit are left out whole, and never cut.
#let margin-line(layouts) = layout(room => {
  set par(leading: 0.45em)
  let fitting = layouts.find(each => measure(each, width: room.width).height <= 0.21in)
  block(width: 100%, height: 0.21in, align(bottom, fitting))
})

#let running-head(title) = {
  let pair(size) = grid(
    columns: (11fr, 9fr),
    column-gutter: 0.15in,
    align: (left + bottom, right + bottom),
    bold-serif(size, wrapped(title)), small(wrapped(data.title)),
  )
  margin-line((pair(10pt), pair(7.5pt), bold-serif(10pt, wrapped(title)), bold-serif(smallest, wrapped(title))))
}

#let foot = context {
  let number = text(8.5pt, str(here().page()))
  let left-hand = data.bound and calc.even(here().page())
  let beside(address) = if left-hand {
    grid(columns: (0.5in, 1fr), align: (left + bottom, right + bottom), number, address)
  } else {
    grid(columns: (1fr, 0.5in), align: (left + bottom, right + bottom), address, number)
  }
  margin-line((beside(small(wrapped(data.address))), beside(none)))
}
