const TIMELINE_HELP =
  "Point at an event, tap it, or use the arrow keys. Drag to pan. Ctrl and scroll, or pinch, to zoom. Drag along the axis to measure.";

/** The lanes under their axis, and what the reader has zoomed to, selected and measured on them. */
class Timeline {
  /**
   * @param {Lanes} lanes
   * @param {Address} test the address to which it adds its own state
   */
  constructor(lanes, test) {
    this.lanes = lanes;
    this.test = test;
    this.view = new Viewport(lanes.data.nanos);
    /** @type {{ lane: number, x: number } | null} */
    this.pointer = null;
    /** @type {Spot | null} */
    this.chosen = null;
    /** @type {Stretch | null} */
    this.stretch = null;
    /** @type {Matches | null} */
    this.matches = null;
    /** Whether the next drag measures. */
    this.measuring = false;

    this.axis = element("canvas", "");
    this.canvas = element("canvas", "");
    this.outline = element("div", "outline");
    this.shown = element("span", "faint shown");
    this.measureButton = button("Measure", () =>
      this.change(() => Object.assign(this, { measuring: !this.measuring })),
    );
    this.readout = Object.assign(element("p", "readout"), { ariaLive: "polite" });
    this.stretchBar = this.bar("stretch", { "Zoom to it": () => this.stretch && this.view.frame(this.stretch) });
    this.matchesBar = this.bar("matches", {
      Previous: () => this.visitMatch(Math.max(0, this.placeAmongMatches()) - 1),
      Next: () => this.visitMatch(this.placeAmongMatches() + 1),
      Longest: () => this.visitMatch(this.longestMatch()),
    });
    this.scroller = Object.assign(element("div", "lanes", this.labels(lanes.data.lanes), this.canvas), {
      tabIndex: 0,
      role: "application",
      ariaLabel: "Timeline. Arrow keys select an event, Enter zooms to it, plus and minus zoom, and M measures.",
    });
    this.element = this.layOut();
    this.listen();
  }

  /** @type {(lanes: { label: string }[]) => HTMLElement} */
  labels(lanes) {
    const column = element("div", "labels faint");
    for (const { label } of lanes) {
      column.append(Object.assign(element("div", "", label), { title: label }));
    }
    return column;
  }

  /** A line that says what is measured or picked out, while something is. @type {(state: "stretch" | "matches", actions: Record<string, () => void>) => HTMLElement} */
  bar(state, actions) {
    const all = Object.entries({ ...actions, Clear: () => Object.assign(this, { [state]: null }) });
    const buttons = all.map(([label, action]) => button(label, () => this.change(action)));
    return element("div", `tools ${state}`, element("span", ""), ...buttons);
  }

  layOut() {
    const { omitted, cutNanos, typical } = this.lanes.data;
    const tools = element(
      "div",
      "tools",
      button("Zoom in", () => this.zoom(0.25)),
      button("Zoom out", () => this.zoom(4)),
      button("Reset", () => this.change(() => this.reset())),
      ...(typical
        ? [button(`A typical repeat of ${decimal(typical.of)}`, () => this.change(() => this.showTypical()))]
        : []),
      this.measureButton,
      this.shown,
    );
    const rest = this.lanes.path.length ? " The critical path is marked to its end." : "";
    const notice = `The last ${counted(omitted, "event is", "events are")} left out, from ${time(cutNanos)} on.${rest}`;
    const headings = this.lanes.path.length ? [{ label: "" }, { label: "Critical path" }] : [{ label: "" }];
    return element(
      "div",
      "timeline",
      element(
        "div",
        "head",
        tools,
        omitted ? element("p", "skipped omitted", notice) : "",
        element("div", "axis", this.labels(headings), this.axis),
      ),
      this.scroller,
      element("div", "foot", this.matchesBar, this.stretchBar, this.readout),
      readout.keys(this.lanes),
    );
  }

  listen() {
    followPointers(this, this.axis, (y) => (y < LANE_HEIGHT || !this.lanes.path.length ? null : PATH_LANE));
    followPointers(this, this.canvas, (y) =>
      Math.max(0, Math.min(this.lanes.events.length - 1, Math.floor((y + this.scroller.scrollTop) / LANE_HEIGHT))),
    );
    followKeys(this, this.scroller);
    this.element.querySelector(".head")?.addEventListener("focusin", () => {
      const [head, foot] = [".head", ".foot"].map((part) => this.element.querySelector(part)?.getBoundingClientRect());
      scrollBy(0, Math.max(0, (head?.bottom ?? 0) - (foot?.top ?? 0)));
    });
    this.scroller.addEventListener("scroll", () => {
      this.pointer = null;
      this.draw();
    });
    new ResizeObserver(() => this.draw()).observe(this.scroller);
  }

  /** Shows what an address says. @param {Address} address */
  open({ show, stretch, name, shape, at, member }) {
    this.pointer = this.chosen = null;
    this.matches = name === undefined ? null : this.lanes.matching(name, shape);
    this.stretch = parseStretch(stretch);
    const shown = parseStretch(show);
    const { typical } = this.lanes.data;
    this.reset();
    if (shown) {
      this.view.show(shown.from, shown.to - shown.from);
    } else if (this.stretch) {
      this.view.frame(this.stretch);
    } else if (
      typical &&
      (!this.matches ||
        this.matches.spots.some(
          (spot) => this.lanes.stretch(spot).from >= typical.from && this.lanes.stretch(spot).from < typical.to,
        ))
    ) {
      this.showTypical();
    }
    const [lane, index] =
      /^(-1|\d+)\.(\d+)$/
        .exec(at ?? "")
        ?.slice(1)
        .map(Number) ?? [];
    this.chosen = index < (this.lanes.spans(lane)?.length ?? 0) ? { lane, index } : null;
    /** The lane that the address is about. */
    this.sought =
      this.chosen?.lane ??
      this.matches?.spots[0]?.lane ??
      this.lanes.data.lanes.findIndex((each) => String(each.member) === member);
    this.draw();
    if (this.sought >= 0) {
      this.scrollTo(this.sought);
    }
  }

  showTypical() {
    const { from = 0, to = 0 } = this.lanes.data.typical ?? {};
    this.view.show(from - (to - from) / 20, 1.1 * (to - from));
  }

  /** Scrolls the page until a lane is clear of the axis and the readout, which stay in view over the lanes. */
  uncover(lane = this.sought ?? -1) {
    if (lane < 0) {
      return;
    }
    const top = this.scroller.getBoundingClientRect().top + lane * LANE_HEIGHT - this.scroller.scrollTop;
    const [head, foot] = [".head", ".foot"].map(
      (part) => this.element.querySelector(part)?.getBoundingClientRect().height ?? 0,
    );
    scrollBy(0, Math.min(top - head, Math.max(0, top + LANE_HEIGHT + foot - innerHeight)));
  }

  /** Where events are left out, the first view has only enough of that time to show it. */
  reset() {
    this.view.show(0, this.lanes.data.omitted ? 1.15 * this.lanes.data.cutNanos : this.lanes.data.nanos);
  }

  /** @type {(action: () => void) => void} */
  change(action) {
    action();
    this.changed();
  }

  changed() {
    this.draw();
    addressBar.amend({
      ...this.test,
      name: this.matches?.id,
      shape: this.matches?.shape,
      stretch: stretchText(this.stretch),
      show: stretchText(this.view),
      at: this.chosen ? `${this.chosen.lane}.${this.chosen.index}` : undefined,
    });
  }

  /** Zooms about a pixel, or else about the selected event if that is in view. @type {(factor: number, x?: number) => void} */
  zoom(factor, x) {
    const chosen = this.chosen ? this.view.x(this.lanes.stretch(this.chosen).from) : -1;
    this.view.zoom(factor, x ?? (chosen >= 0 && chosen <= this.view.width ? chosen : this.view.width / 2));
    this.changed();
  }

  /** @type {(a: number, b: number) => void} */
  measure(a, b) {
    this.stretch = { from: Math.round(Math.min(a, b)), to: Math.round(Math.max(a, b)) };
  }

  /** @param {{ lane: number, x: number } | null} pointer */
  point(pointer) {
    this.pointer = pointer;
    this.describe();
  }

  /** @type {(lane: number, x: number, reach: number) => Spot | null} */
  spotAt(lane, x, reach) {
    const index = this.lanes.spans(lane).at(this.view.at(x), reach * this.view.nanosPerPixel);
    return index < 0 ? null : { lane, index };
  }

  /** @param {Spot} spot */
  choose(spot) {
    this.chosen = spot;
    this.view.reveal(this.lanes.stretch(spot));
    this.scrollTo(spot.lane);
    this.describe();
    this.uncover(spot.lane);
  }

  /** @param {number} lane */
  scrollTo(lane) {
    const lowest = (lane + 1) * LANE_HEIGHT - this.scroller.clientHeight;
    this.scroller.scrollTop = Math.max(lowest, Math.min(lane * LANE_HEIGHT, this.scroller.scrollTop));
  }

  placeAmongMatches() {
    const chosen = this.chosen;
    return chosen && this.matches
      ? this.matches.spots.findIndex(({ lane, index }) => lane === chosen.lane && index === chosen.index)
      : -1;
  }

  longestMatch() {
    const nanos = this.matches?.spots.map(({ lane, index }) => this.lanes.events[lane].nanos(index)) ?? [];
    return nanos.reduce((longest, each, place) => (each > nanos[longest] ? place : longest), 0);
  }

  /** After the last comes the first again. @param {number} place */
  visitMatch(place) {
    const spot = this.matches?.spots.at(place % this.matches.spots.length);
    if (spot) {
      this.choose(spot);
      this.view.frame(this.lanes.stretch(spot));
    }
  }

  draw() {
    if (!this.canvas.clientWidth) {
      return;
    }
    const { lanes, view } = this;
    view.width = this.canvas.clientWidth;
    this.axis.style.width = `${view.width}px`;
    const head = new Painter(this.axis, (lanes.path.length ? 2 : 1) * LANE_HEIGHT, lanes, view);
    const body = new Painter(this.canvas, this.scroller.clientHeight, lanes, view);
    const scrolled = Math.round(this.scroller.scrollTop);
    head.grid(true);
    body.grid(false);
    if (lanes.path.length) {
      head.path(LANE_HEIGHT);
    }
    const end = Math.min(lanes.events.length, (scrolled + body.height) / LANE_HEIGHT);
    for (let lane = Math.max(0, Math.floor(scrolled / LANE_HEIGHT)); lane < end; lane++) {
      body.lane(lane, lane * LANE_HEIGHT - scrolled, this.matches);
    }
    if (this.stretch) {
      head.measured(this.stretch);
      body.measured(this.stretch);
    }
    this.describe();
  }

  /** The outline is no part of the canvas, so that pointing draws nothing anew. @param {Spot | null} spot */
  outlineSpot(spot) {
    const [left, right] = spot ? this.view.edges(this.lanes.stretch(spot)) : [-1, -1];
    this.outline.hidden = right < 0 || left > this.view.width;
    if (spot) {
      const onPath = spot.lane === PATH_LANE;
      (onPath ? this.axis : this.canvas).after(this.outline);
      this.outline.style.top = `${(onPath ? 1 : spot.lane) * LANE_HEIGHT}px`;
      this.outline.style.marginLeft = `${left - 1}px`;
      this.outline.style.width = `${right - left + 2}px`;
    }
  }

  describe() {
    const { lanes, view, pointer, stretch, matches } = this;
    const spot = pointer ? this.spotAt(pointer.lane, pointer.x, MOUSE_REACH) : this.chosen;
    this.outlineSpot(spot);
    const otherwise = pointer ? readout.emptySpace(lanes, pointer.lane, view.at(pointer.x)) : TIMELINE_HELP;
    this.readout.replaceChildren(...(spot ? readout.spot(lanes, spot) : [element("span", "faint", otherwise)]));
    this.shown.textContent = `${time(view.span)} of ${time(view.nanos)}`;
    this.measureButton.ariaPressed = String(this.measuring);
    this.stretchBar.hidden = !stretch;
    this.stretchBar.children[0].replaceChildren(...(stretch ? readout.stretch(lanes, stretch) : []));
    this.matchesBar.hidden = !matches;
    this.matchesBar.children[0].replaceChildren(
      ...(matches ? readout.matches(lanes, matches, this.placeAmongMatches()) : []),
    );
  }
}
