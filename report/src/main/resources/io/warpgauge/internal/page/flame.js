const FLAME_ROW = 18;
const FLAME_HELP =
  "Point at a box, or use the arrow keys. Click or Enter zooms, Escape resets, / searches, and N goes to the next match.";

/** @type {(bytes: number) => string} */
function bytesText(bytes) {
  const step = Math.max(0, Math.min(4, Math.floor(Math.log2(bytes) / 10)));
  return `${decimal(bytes / 1024 ** step)} ${["bytes", "KiB", "MiB", "GiB", "TiB"][step]}`;
}

/** @type {Record<string, [string, (value: number) => string]>} */
const FLAME_MEASURES = {
  GPU_TIME: ["GPU time", (nanos) => time(nanos)],
  LAUNCHES: ["Launches", (count) => counted(count, "launch", "launches")],
  BYTES_COPIED: ["Bytes copied", bytesText],
  WAITING_TIME: ["Time spent waiting for the GPU", (nanos) => time(nanos)],
  BYTES_AT_THE_PEAK: ["Bytes held at the peak", bytesText],
  BYTES_LEAKED: ["Bytes leaked", bytesText],
};

/** The hue and saturation of each kind of box. @type {Record<string, number[]>} */
const FLAME_COLOURS = {
  code: [110, 45],
  site: [45, 85],
  binding: [170, 30],
  owner: [265, 55],
  work: [210, 75],
  unknown: [220, 8],
};

/** A flame graph, with its root at the bottom, and what the reader has zoomed to, selected and searched for. */
class Flame {
  /** @param {FlameData} data */
  constructor(data) {
    this.tree = new CallTree(data);
    this.before = data.before && this.tree.totals(data.before);
    this.zoomed = 0;
    this.chosen = -1;
    this.pointed = -1;
    this.rows = 1;
    this.folded = 0;
    this.unfolded = false;
    /** @type {Placed[]} */
    this.placed = [];
    /** Whether the search finds each name. @type {boolean[]} */
    this.found = [];
    /** @type {number[]} */
    this.matches = [];
    /** @type {Float64Array} */
    this.totals = new Float64Array();
    this.widths = this.totals;
    this.measure = Object.assign(
      element("select", "", ...Object.keys(data.measures).map((name) => new Option(FLAME_MEASURES[name][0], name))),
      {
        ariaLabel: "Measure",
        hidden: Boolean(data.before),
      },
    );
    this.search = Object.assign(element("input", ""), {
      type: "search",
      placeholder: "Search",
      ariaLabel: "Search the flame graph",
    });
    this.matched = element("span", "faint matched");
    this.foldButton = button("", () => this.change(() => Object.assign(this, { unfolded: !this.unfolded })));
    this.canvas = Object.assign(element("canvas", ""), {
      tabIndex: 0,
      role: "application",
      ariaLabel: `Flame graph. ${FLAME_HELP}`,
    });
    this.outline = element("div", "outline");
    this.readout = Object.assign(element("p", "readout"), { ariaLive: "polite" });
    this.element = element(
      "div",
      "flame",
      element(
        "div",
        "tools",
        this.measure,
        this.search,
        button("Reset", () => this.change(() => this.reset())),
        this.foldButton,
        this.matched,
      ),
      element("div", "boxes", this.canvas, this.outline),
      this.readout,
    );
    this.takeMeasure();
    this.listen();
  }

  /** In a difference, a stack is as wide as in the run where it took longer, so that one that is gone still shows. */
  takeMeasure() {
    const { measures, before } = this.tree.data;
    const tips = measures[this.measure.value];
    this.totals = this.tree.totals(tips);
    this.widths = before ? this.tree.totals(tips.map((value, tip) => Math.max(value, before[tip]))) : this.totals;
    this.zoomed = this.widths[this.zoomed] ? this.zoomed : 0;
    this.chosen = this.pointed = -1;
    this.find();
  }

  /** What is no regular expression is searched for as it stands. */
  find() {
    const text = this.search.value;
    /** @type {RegExp | null} */
    let pattern = null;
    try {
      pattern = new RegExp(text, "i");
    } catch {}
    this.found = text
      ? this.tree.data.names.map(
          (name) => name.toLowerCase().includes(text.toLowerCase()) || Boolean(pattern?.test(name)),
        )
      : [];
    this.matches = text ? this.tree.matching(this.found, this.widths) : [];
    const sum = this.matches.reduce((all, box) => all + this.totals[box], 0);
    this.matched.textContent = !text ? "" : this.matches.length ? `Matched ${this.amount(sum)}` : "Nothing matches";
  }

  reset() {
    this.zoomed = 0;
    this.search.value = "";
    this.find();
  }

  /** @type {(action: () => void) => void} */
  change(action) {
    action();
    this.draw();
  }

  listen() {
    /** @type {(event: MouseEvent) => number} */
    const boxAt = ({ offsetX, offsetY }) => {
      const [share, row] = [offsetX / this.canvas.clientWidth, this.rows - 1 - Math.floor(offsetY / FLAME_ROW)];
      return (
        this.placed.find((each) => each.row === row && share >= each.left && share < each.left + each.width)?.box ?? -1
      );
    };
    this.canvas.addEventListener("pointermove", (event) => this.point(boxAt(event)));
    this.canvas.addEventListener("pointerleave", () => this.point(-1));
    this.canvas.addEventListener("click", (event) => {
      const box = boxAt(event);
      if (box >= 0) {
        this.change(() => Object.assign(this, { zoomed: box, chosen: box, pointed: -1 }));
        this.outline.scrollIntoView({ block: "nearest" });
      }
    });
    this.measure.addEventListener("change", () => this.change(() => this.takeMeasure()));
    this.search.addEventListener("input", () => this.change(() => this.find()));
    this.search.addEventListener("keydown", (event) => {
      if (event.key === "Enter") {
        this.canvas.focus({ preventScroll: true });
        this.press("n");
      }
    });
    this.canvas.addEventListener("keydown", (event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey && this.press(event.key)) {
        event.preventDefault();
      }
    });
    new ResizeObserver(() => this.canvas.clientWidth !== this.drawnWidth && this.draw()).observe(this.canvas);
  }

  /** Returns whether the key does anything. @type {(key: string) => boolean} */
  press(key) {
    const here = this.placed.find(({ box }) => box === this.chosen);
    /** @type {(rows: number, order: (each: Placed, from: Placed) => number) => void} */
    const step = (rows, order) => {
      const near = here
        ? this.placed.filter((each) => each.row === here.row + rows && Number.isFinite(order(each, here)))
        : [];
      this.chosen = here ? (near.sort((a, b) => order(a, here) - order(b, here))[0] ?? here).box : this.zoomed;
    };
    /** @type {(a: Placed, b: Placed) => number} */
    const widest = (a, b) =>
      a.left < b.left + b.width - 1e-9 && b.left < a.left + a.width - 1e-9 ? -a.width : Number.NaN;
    /** @type {(direction: number) => void} */
    const visit = (direction) => {
      const at = this.matches.indexOf(this.chosen);
      const box = this.matches.at((at < 0 ? Math.min(0, direction) : at + direction) % this.matches.length);
      if (box !== undefined) {
        this.zoomed = this.chosen = box;
      }
    };
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowUp: () => step(1, widest),
      ArrowDown: () => step(-1, widest),
      ArrowLeft: () => step(0, (each, from) => (each.left < from.left ? -each.left : Number.NaN)),
      ArrowRight: () => step(0, (each, from) => (each.left > from.left ? each.left : Number.NaN)),
      Enter: () => Object.assign(this, { zoomed: Math.max(0, this.chosen) }),
      Escape: () => this.reset(),
      0: () => this.reset(),
      n: () => visit(1),
      N: () => visit(-1),
    };
    if (key === "/") {
      this.search.focus();
    } else if (Object.hasOwn(actions, key)) {
      this.pointed = -1;
      this.change(actions[key]);
      this.outline.scrollIntoView({ block: "nearest" });
    }
    return key === "/" || Object.hasOwn(actions, key);
  }

  /** @type {(box: number) => string} */
  colour(box) {
    if (this.found[this.tree.data.boxes[box]]) {
      return "hsl(300 85% 72%)";
    }
    if (this.before) {
      const change = (this.totals[box] - this.before[box]) / this.widths[box];
      return Math.abs(change) < 0.02
        ? "hsl(220 8% 84%)"
        : `hsl(${change > 0 ? 4 : 215} 85% ${86 - 24 * Math.sqrt(Math.abs(change))}%)`;
    }
    const [hue, saturation] = FLAME_COLOURS[this.tree.kind(box)];
    return `hsl(${hue} ${saturation}% ${70 + ((this.tree.data.boxes[box] * 7) % 11)}%)`;
  }

  draw() {
    const { canvas, tree } = this;
    const width = canvas.clientWidth;
    this.drawnWidth = width;
    if (!width) {
      return;
    }
    // A test framework puts dozens of frames under every stack.
    const shared = Math.max(0, tree.data.depths[tree.trunkEnd(this.widths)] - 3);
    this.folded =
      this.unfolded || shared < 5 || (this.zoomed > 0 && tree.data.depths[this.zoomed] <= shared) ? 0 : shared;
    this.foldButton.hidden = shared < 5;
    this.foldButton.textContent = `${this.unfolded ? "Hide" : "Show"} ${shared} shared frames`;
    this.placed = tree.place(this.zoomed, this.widths, 0.5 / width, this.folded);
    this.rows = this.placed.reduce((most, { row }) => Math.max(most, row + 1), 1);
    const scale = Math.min(2, devicePixelRatio);
    canvas.style.height = `${this.rows * FLAME_ROW}px`;
    Object.assign(canvas, { width: width * scale, height: this.rows * FLAME_ROW * scale });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.scale(scale, scale);
    pen.font = "12px system-ui, sans-serif";
    const letterWidth = pen.measureText("abcdeHandler").width / 12;
    for (const { box, row, left, width: share } of this.placed) {
      const [x, y, wide] = [left * width, (this.rows - 1 - row) * FLAME_ROW, share * width];
      pen.fillStyle = this.colour(box);
      pen.fillRect(x, y, wide > 3 ? wide - 1 : wide, FLAME_ROW - 1);
      if (wide > 28) {
        const [label, room] = [tree.label(box), Math.floor((wide - 8) / letterWidth)];
        pen.fillStyle = "#10141b";
        pen.fillText(label.length > room ? `${label.slice(0, room - 1)}…` : label, x + 3, y + 13, wide - 6);
      }
    }
    this.point(this.pointed);
  }

  /** @type {(value: number) => string} */
  amount(value) {
    return `${FLAME_MEASURES[this.measure.value][1](value)} (${percent((100 * value) / (this.totals[0] || 1))})`;
  }

  /** @param {number} pointed */
  point(pointed) {
    this.pointed = pointed;
    const shown = this.placed.find(({ box }) => box === (pointed < 0 ? this.chosen : pointed));
    this.outline.hidden = !shown;
    if (!shown) {
      this.readout.replaceChildren(element("span", "faint", FLAME_HELP));
      return;
    }
    const { box, row, left, width } = shown;
    Object.assign(this.outline.style, {
      top: `${(this.rows - 1 - row) * FLAME_ROW - 1}px`,
      left: `${100 * left}%`,
      width: `${100 * width}%`,
    });
    const [now, old] = [this.totals[box], this.before?.[box]];
    const figure =
      old === undefined
        ? this.amount(now)
        : `${time(old)} to ${time(now)}, ${old ? signed(100 * (now / old - 1)) : "new"}`;
    this.readout.replaceChildren(element("b", "", figure), " ", this.tree.name(box));
  }
}

/** @type {(data: FlameData) => HTMLElement[]} */
function flameSections(data) {
  if (!Object.keys(data.measures).length || data.depths.length < 2) {
    return [];
  }
  const about = data.before
    ? "Red took more GPU time than before, and blue less. A stack is as wide as in the run where it took longer."
    : `Each stack of ${data.kinds.includes("owner") ? "ranges and operators" : "Java methods"} ends in the work that it launched.`;
  const growth = data.growth?.length
    ? [
        element("h4", "", "The callers whose GPU time grew most"),
        element("ol", "growth", ...data.growth.map((line) => element("li", "", line))),
      ]
    : [];
  return [
    section(
      data.before ? "The difference, by caller" : "Flame graph",
      ...growth,
      element("p", "faint", about),
      new Flame(data).element,
    ),
  ];
}
