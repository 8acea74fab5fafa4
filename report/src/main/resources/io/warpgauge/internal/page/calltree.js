/**
 * @typedef {{ names: string[], kinds: string[], depths: number[], boxes: number[], measures: Record<string, number[]>, before?: number[], growth?: string[] }} FlameData
 * @typedef {{ box: number, row: number, left: number, width: number }} Placed Its left and width are shares of the graph's.
 */

/** The boxes of a flame graph, in depth-first order, apart from how they are shown. */
class CallTree {
  /** @param {FlameData} data */
  constructor(data) {
    this.data = data;
    const { depths } = data;
    this.callers = new Int32Array(depths.length);
    /** The place after each box's last callee. */
    this.ends = new Int32Array(depths.length);
    const open = [];
    for (let box = 0; box < depths.length; box++) {
      this.callers[box] = depths[box] ? open[depths[box] - 1] : -1;
      open[depths[box]] = box;
    }
    for (let box = depths.length - 1; box > 0; box--) {
      this.ends[box] ||= box + 1;
      this.ends[this.callers[box]] ||= this.ends[box];
    }
    this.ends[0] = depths.length;
  }

  /** Returns each box's total, given the tips' values. @type {(tips: number[]) => Float64Array} */
  totals(tips) {
    const totals = new Float64Array(this.ends.length);
    for (let box = totals.length - 1, tip = tips.length; box > 0; box--) {
      totals[box] += this.ends[box] === box + 1 ? tips[--tip] : 0;
      totals[this.callers[box]] += totals[box];
    }
    return totals;
  }

  /** @type {(box: number) => string} */
  name(box) {
    return this.data.names[this.data.boxes[box]];
  }

  /** @type {(box: number) => string} */
  kind(box) {
    return this.data.kinds[this.data.boxes[box]];
  }

  /** Returns a name for a narrow box. A method loses its package. @type {(box: number) => string} */
  label(box) {
    const isJava = ["code", "site", "binding"].includes(this.kind(box));
    return isJava ? this.name(box).replace(/^(?:[a-z_]\w*\.)+(?=[^.(]+\.)/, "") : this.name(box);
  }

  /** @type {(box: number, widths: Float64Array) => number[]} */
  callees(box, widths) {
    const found = [];
    for (let callee = box + 1; callee < this.ends[box]; callee = this.ends[callee]) {
      if (widths[callee] > 0) {
        found.push(callee);
      }
    }
    return found;
  }

  /** Returns the last box of the trunk that all stacks share. @type {(widths: Float64Array) => number} */
  trunkEnd(widths) {
    let box = 0;
    for (
      let next = this.callees(0, widths);
      next.length === 1 && this.kind(next[0]) === "code";
      next = this.callees(box, widths)
    ) {
      box = next[0];
    }
    return box;
  }

  /**
   * Lays out the boxes above one, and those under it at full width. Of the first callers only the root is kept.
   * @type {(zoomed: number, widths: Float64Array, leastShare: number, folded: number) => Placed[]}
   */
  place(zoomed, widths, leastShare, folded) {
    const { depths } = this.data;
    /** @type {Placed[]} */
    const placed = [];
    const add = (/** @type {number} */ box, /** @type {number} */ left, /** @type {number} */ width) =>
      (box === 0 || depths[box] > folded) && placed.push({ box, row: Math.max(0, depths[box] - folded), left, width });
    for (let box = this.callers[zoomed]; box >= 0; box = this.callers[box]) {
      add(box, 0, 1);
    }
    /** @type {number[]} */
    const lefts = [];
    lefts[depths[zoomed]] = 0;
    for (let box = zoomed; box < this.ends[zoomed]; ) {
      const [left, width] = [lefts[depths[box]], widths[box] / widths[zoomed]];
      lefts[depths[box]] = left + width;
      lefts[depths[box] + 1] = left;
      if (width >= leastShare) {
        add(box++, left, width);
      } else {
        box = this.ends[box];
      }
    }
    return placed;
  }

  /** Returns the outermost boxes whose names are chosen. @type {(chosen: boolean[], widths: Float64Array) => number[]} */
  matching(chosen, widths) {
    const found = [];
    for (let box = 1; box < this.ends.length; ) {
      const matches = widths[box] > 0 && chosen[this.data.boxes[box]];
      if (matches) {
        found.push(box);
      }
      box = matches || !widths[box] ? this.ends[box] : box + 1;
    }
    return found;
  }
}
