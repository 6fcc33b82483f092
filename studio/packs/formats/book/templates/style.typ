// The type, and the small parts that every page uses. Lengths in the data are in inches.

#let data = json("data.json")
#let smallest = 7pt // what print-on-demand asks for, with lines of at least 0.75 pt
#let muted = luma(85)
#let black-rule = 0.75pt + luma(0)
#let gray-rule = 0.75pt + luma(176)
#let accent = if data.at("accent", default: "") == "" { luma(34) } else { rgb(data.accent) }

#let base(body) = {
  set text(font: data.fonts, size: 9pt, fill: luma(0), overhang: false)
  set par(leading: 0.65em, spacing: 1.3em)
  set block(spacing: 0pt)
  body
}

#let serif = text.with(font: ("DejaVu Serif", ..data.fonts))
#let bold-serif = serif.with(weight: "bold")
#let small = text.with(size: 7.5pt, fill: muted)

#let picture(source, scale: 1) = image(
  bytes(source.svg),
  format: "svg",
  width: source.width * scale * 1in,
  height: source.height * scale * 1in,
  fit: "stretch",
  alt: source.alt,
)

// A word, in the scripts that put spaces between words. Typst finds the breaks in the other scripts itself.
#let word = regex("[^\\s\\p{Han}\\p{Hiragana}\\p{Katakana}\\p{Thai}\\p{Lao}\\p{Khmer}\\p{Myanmar}]{6,}")

// Returns the words so that one which is wider than the room may break anywhere. It needs a context.
#let breakable(words, room) = words.replace(word, found => {
  if measure(found.text).width > room { found.text.clusters().join("\u{200b}") } else { found.text }
})

// Sets a designer's words in the width that there is, on as many lines as they need.
#let wrapped(words) = layout(room => breakable(words, room.width))

// Sets words as large as `size` and `height` allow, with no ordinary word broken. At the smallest size they take
// whatever height they need.
#let fitted(words, size, height) = layout(room => {
  let ordinary = words.matches(word).map(found => found.text).filter(each => each.clusters().len() < 24)
  let widest = calc.max(0pt, ..ordinary.map(each => measure(text(size, each)).width))
  let at(size) = text(size, par(leading: 0.5em, context breakable(words, room.width)))
  let size = if widest > room.width { size * (room.width / widest) * 0.99 } else { size }
  while size > smallest and measure(at(size), width: room.width).height > height { size *= 0.92 }
  at(calc.max(size, smallest))
})

// A row of discs, with as many filled as the grade.
#let discs(grade) = box(baseline: 0.2pt, stack(dir: ltr, spacing: 2.2pt, ..range(data.at("grades", default: 0)).map(
  index => circle(radius: 2.7pt, stroke: 0.75pt + muted, fill: if index < grade { accent }),
)))
