// Reports the height in inches that each board's words take, at each width that a slot may have.

#import "style.typ": base, data
#import "boards.typ": above, below

#show: base

#context {
  let height(slot, width) = measure(above(slot) + below(slot), width: width * 1in).height.inches()
  [#metadata(data.slots.map(slot => data.widths.map(width => height(slot, width)))) <report>]
}
