// How large the battle's cards can be, and how wide each lane must then be. Only arithmetic.

const CARD_WIDTHS = [164, 150, 136, 124, 114, 106, 98, 90, 82, 74, 68, 62, 56, 50, 46, 42];
/** Below this card width, a lane is no longer kept as wide as the one that faces it. */
const COMFORTABLE = 90;
/** The space between cards, in card widths. The style sheet agrees. */
const GAP = 0.11;

/**
 * The narrowest lane that takes these pieces in order, wrapping into at most `rows`.
 * @param {number[]} pieces
 * @param {number} rows
 */
function narrowest(pieces, rows) {
  const rowsAt = (/** @type {number} */ limit) => {
    let [count, used] = [1, 0];
    for (const piece of pieces) [count, used] = used + piece > limit ? [count + 1, piece] : [count, used + piece];
    return count;
  };
  let limit = Math.max(0, ...pieces, pieces.reduce((sum, piece) => sum + piece, 0) / rows) + 0.01;
  while (rowsAt(limit) > rows) limit += 0.1;
  return limit;
}

/** @param {number[]} lanes @param {number} width */
export const fits = (lanes, width) => lanes.reduce((sum, lane) => sum + lane + 1, 0) <= width;

/**
 * If even the smallest cards don't fit, the lanes add up to more than `width`, and their side scrolls.
 * @param {number[][][]} sides For each side and lane, how many cards wide each of its pieces is.
 * @param {number} width
 * @param {number} height Of one side.
 */
export function pack(sides, width, height) {
  const [vacant, padding] = width < 700 ? [18, 8] : [40, 16];
  let layout = { unit: 0, lanes: /** @type {number[][]} */ ([]) };
  for (const unit of CARD_WIDTHS) {
    const rows = Math.floor((height - 20) / (1.4 * unit + 6));
    const need = (/** @type {number[]} */ pieces) =>
      pieces.length
        ? Math.ceil(
            unit *
              narrowest(
                pieces.map((piece) => piece + GAP),
                Math.max(1, rows),
              ),
          ) + padding
        : vacant;
    const own = sides.map((side) => side.map(need));
    const facing = own[0].map((_, lane) => Math.max(...own.map((side) => side[lane])));
    if (rows && fits(facing, width)) return { unit, lanes: sides.map(() => facing) };
    layout = { unit, lanes: own };
    if (rows && unit < COMFORTABLE && own.every((lanes) => fits(lanes, width))) break;
  }
  return layout;
}
