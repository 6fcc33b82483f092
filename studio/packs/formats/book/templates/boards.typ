// Puzzles, answers and hints, each with its words.

#import "style.typ": *

#let number(value) = text(10pt, weight: "bold")[No. #value]

// The rule and the line that open a puzzle, an answer or a frame.
#let topline(left-side, right-side, stroke: black-rule) = block(
  width: 100%,
  height: 0.22in,
  stroke: (top: stroke),
  inset: (bottom: 0.04in),
  align(bottom)[#left-side#h(1fr)#right-side],
)

#let inline(source) = box(height: 5pt, align(horizon, picture(source)))

#let supply(line) = block(width: 100%, inset: (top: 0.07in, bottom: 0.06in), align(center, small({
  set par(leading: 0.15in)
  line.caption
  for piece in line.pieces [ #box[#inline(piece.image)#text(fill: luma(0), piece.count)]]
})))

// All that stands above a board.
#let above(slot) = {
  let grade = slot.at("grade", default: none)
  topline(number(slot.number), [#small(slot.aside)#if grade != none [ #discs(grade)]])
  if slot.at("byline", default: "") != "" {
    block(inset: (top: 0.03in, bottom: 0.04in), small(wrapped(slot.byline)))
  }
}

// All that stands below a board, with the space before the next one.
#let below(slot) = {
  if "supply" in slot { supply(slot.supply) }
  block(height: 0.08in)
}

#let board-pages(pages) = for (index, sheet) in pages.enumerate() {
  if index > 0 { pagebreak() }
  grid(columns: (1fr,) * sheet.columns, column-gutter: data.layout.gap * 1in, ..sheet.slots.map(slot => {
    block(width: 100%, height: sheet.height * 1in - 0.01pt, breakable: false, {
      above(slot)
      v(1fr)
      align(center, picture(slot.board))
      below(slot)
      v(slot.space_below * 1in)
    })
  }))
}

#let hint-frame(frame) = {
  let count = if frame.frames > 1 { small[#frame.frame of #frame.frames] }
  block(sticky: true, breakable: false, {
    if frame.frame == 1 { topline(number(frame.number), count) } else {
      topline(small[No. #frame.number], count, stroke: gray-rule)
    }
    block(inset: (top: 0.02in, bottom: 0.07in), picture(frame.board))
  })
  set text(8pt)
  set par(leading: 0.55em)
  wrapped(frame.text)
  if frame.piece != none {
    block(inset: (top: 0.1in), text(7.5pt, weight: "bold")[#inline(frame.piece.image) #frame.piece.at])
  }
}

// A row stays on one page, unless a designer's own words are so long that it could not.
#let hint-rows(rows) = for row in rows {
  let long = row.frames.any(frame => frame.text.clusters().len() > 450)
  block(breakable: long, below: 0.2in, grid(
    columns: (1fr,) * row.columns,
    column-gutter: data.layout.gap * 1in,
    ..row.frames.map(hint-frame),
  ))
}
