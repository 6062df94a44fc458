// A long run of lines in a scrolling pane, of which only those near the view exist as elements.
//
// The run's height is the sum of estimates and never changes, so the scroll bar stays put. The
// lines that exist lie end to end at their real heights, and stay where they are while their
// neighbours come and go. They thus drift from their estimated places, which matters only near an
// end of the run; there the lines and the scroll position move together, which cannot be seen.

export class LineWindow {
  /** The estimated top of each line, and then the bottom of the last. */
  tops = new Float64Array(1);
  first = 0;
  /** Where the first line that exists really is. */
  top = 0;
  heights = /** @type {number[]} */ ([]);

  /**
   * @param {HTMLElement} pane
   * @param {HTMLElement} block Holds the lines, and nothing else.
   * @param {(line: number) => HTMLElement} build
   */
  constructor(pane, block, build) {
    this.pane = pane;
    this.block = block;
    this.build = build;
    pane.style.overflowAnchor = "none";
  }

  get count() {
    return this.tops.length - 1;
  }
  get end() {
    return this.first + this.heights.length;
  }
  get bottom() {
    return this.heights.reduce((sum, height) => sum + height, this.top);
  }
  /** The top of the view, from the top of the block. */
  get viewTop() {
    return this.pane.getBoundingClientRect().top - this.block.getBoundingClientRect().top;
  }

  /** @param {number[]} heights */
  estimate(heights) {
    this.tops = new Float64Array(heights.length + 1);
    heights.forEach((height, line) => {
      this.tops[line + 1] = this.tops[line] + height;
    });
    this.block.style.height = `${this.tops[this.count]}px`;
    this.restartAt(0);
  }

  /** @param {number} line Scrolled to the middle of the view, unless it exists already. */
  bring(line) {
    if (line >= this.first && line < this.end) return;
    this.pane.scrollTop += this.tops[line] - this.viewTop - this.pane.clientHeight / 2;
    this.restartAt(line);
    this.draw();
  }

  draw() {
    const { pane, viewTop } = this;
    const { clientHeight, scrollTop, scrollHeight } = pane;
    if (!clientHeight) return;
    const [from, to] = [viewTop - clientHeight / 2, viewTop + 1.5 * clientHeight];
    const isLeap = from > this.bottom || to < this.top;
    if (isLeap)
      this.restartAt(Math.max(0, Math.min(lastAtMost(this.tops, viewTop), this.count - 1)));
    this.cover(from, to);
    // After a leap, or at an end, the scroll position was asked for, so the lines give way first.
    const isPinned = isLeap || scrollTop < 1 || scrollTop + clientHeight > scrollHeight - 1;
    if (isPinned) {
      this.top -= this.excessDrift();
      this.cover(from, to);
    }
    const drift = this.excessDrift();
    this.top -= drift;
    this.block.style.paddingTop = `${this.top}px`;
    if (drift) pane.scrollTop = scrollTop - drift;
  }

  /** The lines that exist have changed. */
  measure() {
    this.heights = Array.from(this.block.children, (line) => line.getBoundingClientRect().height);
  }

  /** @param {number} line */
  restartAt(line) {
    this.block.replaceChildren();
    Object.assign(this, { first: line, top: this.tops[line], heights: [] });
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  cover(from, to) {
    const { block, tops, heights } = this;
    while (this.end < this.count && this.bottom < to) {
      const end = lastAtMost(tops, tops[this.end] + to - this.bottom) + 1;
      heights.push(...this.insert(this.end, Math.min(end, this.count), "append"));
    }
    while (this.first > 0 && this.top > from) {
      const first = Math.max(0, lastAtMost(tops, tops[this.first] + from - this.top - 1));
      const added = this.insert(first, this.first, "prepend");
      heights.unshift(...added);
      for (const height of added) this.top -= height;
      this.first = first;
    }
    while (heights.length > 1 && this.top + heights[0] < from) {
      this.top += heights.splice(0, 1)[0];
      this.first++;
      block.firstChild?.remove();
    }
    while (heights.length > 1 && this.bottom - heights[heights.length - 1] > to) {
      heights.pop();
      block.lastChild?.remove();
    }
  }

  /**
   * @param {number} first
   * @param {number} end
   * @param {"append" | "prepend"} where
   * @returns {number[]} The new lines' heights.
   */
  insert(first, end, where) {
    const lines = Array.from({ length: end - first }, (_, place) => this.build(first + place));
    this.block[where](...lines);
    return lines.map((line) => line.getBoundingClientRect().height);
  }

  /** The drift, if it is over half the room that the lines on one side need; otherwise 0. */
  excessDrift() {
    const [above, below] = [this.tops[this.first], this.tops[this.end]];
    const [atTop, atBottom] = [this.top - above, this.bottom - below];
    const roomBelow = this.tops[this.count] - below;
    if (above <= roomBelow) return Math.abs(atTop) > above / 2 ? atTop : 0;
    return Math.abs(atBottom) > roomBelow / 2 ? atBottom : 0;
  }
}

/**
 * The place of the last value that is at most `bound`, or -1.
 * @param {ArrayLike<number>} rising
 * @param {number} bound
 */
export function lastAtMost(rising, bound) {
  let [low, high] = [0, rising.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rising[middle] <= bound) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
