// The order of the pages. A collection is a bound book, and a run of days is a booklet with no cover or contents.

#import "style.typ": *
#import "boards.typ": board-pages, hint-rows, supply
#import "titles.typ": *

#set document(title: data.file_title, date: none)
#set page(
  width: paper.width * 1in,
  height: paper.height * 1in,
  margin: (
    inside: data.layout.inner * 1in,
    outside: data.layout.outer * 1in,
    top: data.layout.top * 1in,
    bottom: data.layout.bottom * 1in,
  ),
  header-ascent: 0.14in,
  footer-descent: 0.09in,
)
#show: base
#set text(size: if data.layout.wide { 10pt } else { 9pt })

// Only these pages have a number and a running head, so a page that is skipped stays blank.
#let numbered(body, head: none) = page(header: if head != none { running-head(head) }, footer: foot, body)

#let turn-to(side) = if data.bound { pagebreak(weak: true, to: side) }

#let listed(title, detail: "") = {
  bookmark(title)
  [#metadata((title: title, detail: detail)) <listed>]
}

#let rules() = {
  let (paragraphs, key, example) = data.rules
  for words in paragraphs { par(words) }
  v(0.14in)
  layout(room => {
    let rows = calc.ceil(key.len() / calc.floor(room.width / 0.75in))
    for row in key.chunks(calc.max(1, calc.ceil(key.len() / calc.max(1, rows)))) {
      align(center, block(breakable: false, inset: (top: 0.06in, bottom: 0.1in), grid(
        columns: (calc.min(0.95in, room.width / row.len()),) * row.len(),
        row-gutter: 0.07in,
        ..row.map(thing => picture(thing.image)),
        ..row.map(thing => pad(x: 2pt, small(thing.label))),
      )))
    }
  })
  if example != none {
    block(breakable: false, above: 0.2in, grid(
      columns: (1fr, 1fr),
      align: center,
      row-gutter: 0.08in,
      bold-serif(12pt, "An example"), bold-serif(12pt, "Its answer"),
      picture(example.puzzle) + supply(example.supply), picture(example.answer),
    ))
  }
}

#let hints-note = [
  Each hint gives one piece. Read its pictures in order: a ring or a shaded band marks what the words point at, gray
  pieces are only a try, and a cross marks where it fails. Light may or may not take a dashed band.
  A run is one straight stretch of a beam. Rows count from the top and columns from the left.
]

#if data.bound {
  if data.cover != none { cover() } else { title-page() }
  imprint()
  turn-to("odd")
  numbered(contents())
  numbered(listed("How to play") + chapter-title("How to play") + rules())
} else {
  numbered(listed("Rules") + booklet-head() + rules())
}

#for section in data.sections {
  let entry = listed(section.title, detail: section.at("detail", default: ""))
  turn-to("odd")
  if section.has_page { numbered(entry + section-page(section)) }
  numbered(head: section.title, if not section.has_page { entry } + board-pages(section.pages))
}

// These begin on a left-hand page, so that they never lie open beside the page before them.
#for (index, chapter) in data.hints.enumerate() {
  if index == 0 { turn-to("even") }
  numbered(head: chapter.title, {
    listed(chapter.title)
    if index == 0 { block(small(hints-note), below: 0.18in) }
    hint-rows(chapter.rows)
  })
}
#if data.answers != () {
  turn-to("even")
  numbered(head: "Answers", listed("Answers") + board-pages(data.answers))
}

// A leaf has two sides.
#turn-to("odd")
