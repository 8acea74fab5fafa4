/**
 * @typedef {{ kind: string, name: string, label: string }} EventName
 * @typedef {{ nanos: number, omitted: number, names: EventName[], lanes: { label: string, events: number[] }[] }} TimelineData
 */

const LANE_HEIGHT = 24;
const LABEL_WIDTH = 130;
/** @type {Record<string, string>} */
const COLOURS = {
  kernels: "--kernels",
  graphs: "--kernels",
  copies: "--copies",
  memsets: "--copies",
  apiCalls: "--calls",
  ranges: "--ranges",
  jvmPauses: "--pauses",
  firstUses: "--pauses",
};

/** One row of events, in order. Each has four numbers: the time since the one before, its duration, its name, and whether it is critical. */
class Lane {
  /** @param {{ label: string, events: number[] }} lane */
  constructor({ label, events }) {
    this.label = label;
    this.events = events;
    this.starts = new Float64Array(events.length / 4);
    /** The latest end so far, which is in order even where events overlap. */
    this.reach = new Float64Array(events.length / 4);
    /** How many events before each are critical. */
    this.criticalBefore = new Uint32Array(events.length / 4 + 1);
    for (let i = 0; i < this.starts.length; i++) {
      this.starts[i] = (this.starts[i - 1] ?? 0) + events[4 * i];
      this.reach[i] = Math.max(this.reach[i - 1] ?? 0, this.starts[i] + events[4 * i + 1]);
      this.criticalBefore[i + 1] = this.criticalBefore[i] + events[4 * i + 3];
    }
  }

  /** @param {number} nanos */
  firstEndingAfter(nanos) {
    let low = 0;
    for (let high = this.reach.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if (this.reach[middle] > nanos) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}

/** Draws at most one event for each pixel of a lane, so that a frame's cost doesn't grow with the events. */
class Timeline {
  /** @param {TimelineData} data */
  constructor(data) {
    this.data = data;
    this.lanes = data.lanes.map((lane) => new Lane(lane));
    this.from = 0;
    this.span = data.nanos;
    this.canvas = element("canvas", "");
    this.canvas.style.height = `${(this.lanes.length + 1) * LANE_HEIGHT}px`;
    this.canvas.tabIndex = 0;
    this.canvas.ariaLabel = "Timeline. The left and right arrow keys pan.";
    this.shown = element("span", "faint shown");
    this.pointed = element(
      "p",
      "faint pointed",
      `Drag to pan. Scroll with Ctrl, or double-click, to zoom. Point at an event for its name.${data.omitted ? ` The last ${decimal(data.omitted)} events are left out.` : ""}`,
    );
    const keys = Object.entries({
      kernels: "kernel",
      copies: "copy, memset",
      calls: "host call",
      ranges: "range",
      pauses: "GC, loading",
      critical: "critical path",
    }).map(([colour, label]) => {
      const key = element("span", "key faint", label);
      key.style.setProperty("--key", `var(--${colour})`);
      return key;
    });
    const tools = element(
      "div",
      "tools",
      button("Zoom in", () => this.zoom(0.25, 0.5)),
      button("Zoom out", () => this.zoom(4, 0.5)),
      button("Reset", () => this.show(0, data.nanos)),
      this.shown,
      element("span", "keys", ...keys),
    );
    this.element = element("div", "", tools, element("div", "scroll", this.canvas), this.pointed);
    this.listen();
  }

  listen() {
    /** @type {(event: MouseEvent) => number} */
    const share = (event) => Math.max(0, (event.offsetX - LABEL_WIDTH) / this.width());
    this.canvas.addEventListener(
      "wheel",
      (event) => {
        if (event.ctrlKey || event.metaKey) {
          event.preventDefault();
          this.zoom(2 ** Math.max(-1, Math.min(1, event.deltaY / 100)), share(event));
        }
      },
      { passive: false },
    );
    this.canvas.addEventListener("dblclick", (event) => this.zoom(0.25, share(event)));
    this.canvas.addEventListener("pointermove", (event) => {
      if (event.buttons) {
        this.show(this.from - (event.movementX * this.span) / this.width(), this.span);
      } else {
        this.point(this.lanes[Math.floor(event.offsetY / LANE_HEIGHT) - 1], this.from + share(event) * this.span);
      }
    });
    this.canvas.addEventListener("keydown", (event) =>
      this.show(
        this.from + ((Number(event.key === "ArrowRight") - Number(event.key === "ArrowLeft")) * this.span) / 5,
        this.span,
      ),
    );
    new ResizeObserver(() => this.draw()).observe(this.canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.draw());
  }

  width() {
    return Math.max(1, this.canvas.clientWidth - LABEL_WIDTH);
  }

  /** @type {(factor: number, anchor: number) => void} */
  zoom(factor, anchor) {
    const span = Math.min(this.data.nanos, Math.max(100, this.span * factor));
    this.show(this.from + anchor * (this.span - span), span);
  }

  /** @type {(from: number, span: number) => void} */
  show(from, span) {
    this.span = span;
    this.from = Math.max(0, Math.min(from, this.data.nanos - span));
    this.draw();
  }

  /** @type {(lane: Lane | undefined, nanos: number) => void} */
  point(lane, nanos) {
    const near = (2 * this.span) / this.width();
    const i = lane?.firstEndingAfter(nanos - near) ?? 0;
    if (lane && lane.starts[i] <= nanos + near) {
      this.pointed.textContent = `${time(lane.events[4 * i + 1])} at ${time(lane.starts[i], 7)}${lane.events[4 * i + 3] ? ", on the critical path" : ""}: ${this.data.names[lane.events[4 * i + 2]].name}`;
    }
  }

  draw() {
    const pen = this.canvas.getContext("2d");
    if (!pen || !this.canvas.isConnected) {
      return;
    }
    // Browsers draw nothing on a canvas that is much over 16,000 pixels high.
    const density = Math.min(devicePixelRatio, 16000 / this.canvas.clientHeight);
    this.canvas.width = this.canvas.clientWidth * density;
    this.canvas.height = this.canvas.clientHeight * density;
    pen.scale(density, density);
    pen.font = "11px system-ui, sans-serif";
    const style = getComputedStyle(this.canvas);
    const palette = Object.fromEntries(
      [...Object.values(COLOURS), "--critical", "--faint", "--line"].map((name) => [
        name,
        style.getPropertyValue(name),
      ]),
    );
    this.drawAxis(pen, palette);
    for (const [place, lane] of this.lanes.entries()) {
      this.drawLane(pen, palette, lane, (place + 1) * LANE_HEIGHT);
    }
    this.shown.textContent = `${time(this.span)} of ${time(this.data.nanos)}`;
  }

  /** @type {(pen: CanvasRenderingContext2D, palette: Record<string, string>) => void} */
  drawAxis(pen, palette) {
    const least = (this.span * 110) / this.width();
    const power = 10 ** Math.floor(Math.log10(least));
    const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
    for (let tick = Math.ceil(this.from / step); tick * step < this.from + this.span; tick++) {
      const x = LABEL_WIDTH + ((tick * step - this.from) * this.width()) / this.span;
      pen.fillStyle = palette["--line"];
      pen.fillRect(x, 0, 1, this.canvas.clientHeight);
      pen.fillStyle = palette["--faint"];
      pen.fillText(time(tick * step, 11), x + 4, 12);
    }
  }

  /** @type {(pen: CanvasRenderingContext2D, palette: Record<string, string>, lane: Lane, top: number) => void} */
  drawLane(pen, palette, lane, top) {
    const scale = this.width() / this.span;
    pen.fillStyle = palette["--faint"];
    pen.fillText(lane.label, 0, top + 15, LABEL_WIDTH - 6);
    for (let i = lane.firstEndingAfter(this.from - 1); lane.starts[i] < this.from + this.span; ) {
      const left = Math.max(0, (lane.starts[i] - this.from) * scale);
      const width = Math.max(1, Math.min(this.width(), (lane.reach[i] - this.from) * scale) - left);
      const next = Math.max(i + 1, lane.firstEndingAfter(this.from + (left + width + 0.5) / scale));
      const name = this.data.names[lane.events[4 * i + 2]];
      pen.fillStyle = palette[COLOURS[name.kind]];
      pen.fillRect(LABEL_WIDTH + left, top + 1, width > 4 ? width - 1 : width, LANE_HEIGHT - 5);
      if (lane.criticalBefore[next] > lane.criticalBefore[i]) {
        pen.fillStyle = palette["--critical"];
        pen.fillRect(LABEL_WIDTH + left, top + LANE_HEIGHT - 4, width, 3);
      }
      if (width > 34) {
        pen.fillStyle = "#fff";
        pen.fillText(name.label.slice(0, (width - 8) / 6.5), LABEL_WIDTH + left + 3, top + 14, width - 6);
      }
      i = next;
    }
  }
}
