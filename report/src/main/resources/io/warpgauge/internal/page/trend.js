/**
 * @typedef {{ label: string, commit: string, branch: string, epochMillis: number }} TrendRun
 * @typedef {{ kind: string, run: number, lastRun: number, changePercent: number, text: string }} TrendChange
 * @typedef {{ label: string, points: number[][], changes: TrendChange[] }} TrendLine Each point is a run, a time and its margin.
 * @typedef {{ runs: TrendRun[], series: { title: string, lines: TrendLine[] }[] }} Trend
 */

/**
 * Returns round percentages that span the values and zero. The span is at least 10, so that noise looks like noise.
 * @type {(percents: number[]) => number[]}
 */
function trendTicks(percents) {
  const low = percents.reduce((a, b) => Math.min(a, b), -2);
  const high = percents.reduce((a, b) => Math.max(a, b), Math.max(2, low + 10));
  const decade = 10 ** Math.floor(Math.log10((high - low) / 4));
  const step = decade * ([1, 2, 5].find((factor) => factor * decade >= (high - low) / 4) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

/** @type {(line: TrendLine, runs: TrendRun[]) => HTMLElement} */
function trendFigure({ label, points, changes }, runs) {
  const [width, left, right, top, bottom] = [420, 46, 350, 18, 138];
  const early = points.slice(0, 5).map((point) => point[1]);
  const base = early.sort((a, b) => a - b)[(early.length - 1) >> 1] || 1;
  /** @type {(nanos: number) => number} */
  const percentOf = (nanos) => 100 * (nanos / base - 1);
  // One disturbed run would flatten the rest, so the highest few may leave the top. The latest never does.
  const percents = points.map((point) => percentOf(point[1]));
  const usual = [...percents].sort((a, b) => b - a).slice(Math.floor(points.length / 25));
  const ticks = trendTicks([...usual, ...percents.slice(-1)]);
  const [lowest, highest] = [ticks[0], ticks[ticks.length - 1]];
  /** @type {(run: number) => number} */
  const x = (run) => left + (right - left) * (runs.length > 1 ? run / (runs.length - 1) : 0.5);
  /** @type {(value: number) => number} */
  const y = (value) => bottom - (bottom - top) * Math.max(0, Math.min(1, (value - lowest) / (highest - lowest)));
  /** @type {(side: number) => number[][]} */
  const edge = (side) => points.map(([run, nanos, margin]) => [x(run), y(percentOf(nanos + side * margin))]);

  const cursor = shape("circle", { class: "cursor", r: 4 });
  const picture = shape(
    "svg",
    {
      viewBox: `0 0 ${width} 158`,
      role: "img",
      "aria-label": `${label}. The arrow keys move between runs.`,
      tabindex: 0,
    },
    ...ticks.flatMap((tick) => [
      shape("line", { class: tick === 0 ? "zero" : "", x1: left, x2: right, y1: y(tick), y2: y(tick) }),
      shape("text", { x: left - 6, y: y(tick) + 4, "text-anchor": "end" }, `${tick > 0 ? "+" : ""}${percent(tick)}`),
      shape("text", { x: right + 8, y: y(tick) + 4 }, tick <= -100 ? "" : time(base * (1 + tick / 100), 3)),
    ]),
    ...changes.flatMap(({ run, lastRun, changePercent }) => {
      const tone = `change ${changePercent > 0 ? "slower" : "faster"}`;
      const crowded = changes.some(
        (other) => Math.abs(x(other.run) - x(run)) < 60 && Math.abs(other.changePercent) > Math.abs(changePercent),
      );
      const name = crowded ? "" : runs[run].label.slice(-12);
      return [
        shape("rect", { class: tone, x: x(run) - 1, width: x(lastRun) - x(run) + 2, y: top, height: bottom - top }),
        shape("text", { class: tone, x: x(run), y: top - 5, "text-anchor": "middle" }, name),
      ];
    }),
    shape("polygon", { class: "interval", points: [...edge(1), ...edge(-1).reverse()].join(" ") }),
    shape("polyline", { points: edge(0).join(" ") }),
    ...(points.length > 60 ? [] : edge(0).map(([cx, cy]) => shape("circle", { class: "run", cx, cy, r: 2 }))),
    cursor,
    shape("text", { x: left, y: 154 }, runs[0].label.slice(-20)),
    shape("text", { x: right, y: 154, "text-anchor": "end" }, runs[runs.length - 1].label.slice(-20)),
  );

  const reading = element("p", "reading faint");
  reading.setAttribute("aria-live", "polite");
  let chosen = 0;
  /** @type {(place: number) => void} */
  const choose = (place) => {
    chosen = Math.max(0, Math.min(points.length - 1, place));
    const [run, nanos, margin] = points[chosen];
    const { label: name, commit, branch, epochMillis } = runs[run];
    cursor.setAttribute("cx", String(x(run)));
    cursor.setAttribute("cy", String(y(percentOf(nanos))));
    reading.textContent = `${name}${branch ? ` on ${branch}` : ""}: ${time(nanos)} ± ${time(margin, 2)}, ${signed(percentOf(nanos))}`;
    reading.append(
      element(
        "small",
        "",
        [commit && `commit ${commit}`, epochMillis && new Date(epochMillis).toLocaleString()]
          .filter(Boolean)
          .join(" · "),
      ),
    );
  };
  /** @type {(event: PointerEvent) => void} */
  const point = (event) => {
    const box = picture.getBoundingClientRect();
    const distances = points.map(([run]) => Math.abs(x(run) - ((event.clientX - box.left) * width) / box.width));
    choose(distances.indexOf(distances.reduce((a, b) => Math.min(a, b))));
  };
  picture.addEventListener("pointermove", point);
  picture.addEventListener("pointerdown", point);
  picture.addEventListener("keydown", (event) => {
    if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
      event.preventDefault();
      choose(chosen + (event.key === "ArrowLeft" ? -1 : 1));
    }
  });
  choose(points.length - 1);

  return element(
    "figure",
    "",
    element("figcaption", "", label),
    picture,
    reading,
    ...changes.map(({ changePercent, text }) => element("p", changePercent > 0 ? "slower" : "faster", text)),
  );
}

/** @type {(trend: Trend) => HTMLElement} */
function trendElement({ runs, series }) {
  const dates = runs.filter((run) => run.epochMillis).map((run) => new Date(run.epochMillis).toLocaleDateString());
  /** @type {(test: { lines: TrendLine[] }) => number} */
  const worst = ({ lines }) =>
    Math.max(0, ...lines.flatMap((line) => line.changes.map((change) => change.changePercent)));
  return element(
    "div",
    "trend",
    element("h2", "", `Trend over ${counted(runs.length, "run", "runs")}`),
    element("p", "faint span", dates.length ? `From ${dates[0]} to ${dates.at(-1)}` : ""),
    element(
      "p",
      "faint",
      "Percentages are of each line's first runs, and the band is a run's 95% interval. A mark shows where a lasting change began. Tests that got slower come first.",
    ),
    ...[...series]
      .sort((a, b) => worst(b) - worst(a))
      .map(({ title, lines }) =>
        section(title, element("div", "lines", ...lines.map((line) => trendFigure(line, runs)))),
      ),
  );
}
