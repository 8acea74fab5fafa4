/**
 * @typedef {{ precision: string, flopsPerSecond: Record<string, number | null>, intensity: number | null, peakFlopsPerSecond: number | null, peakBytesPerSecond: number | null, summary: string }} Roofline
 * @typedef {{ limit: string | null, summary: string, roofline: Roofline | null, findings: { kind: string, evidence: string, fix: string }[] }} Diagnosis
 * @typedef {Diagnosis & { name: string, shortName: string }} KernelDiagnosis
 * @typedef {{ label: string, worse: boolean, change: string, old: Diagnosis, new: Diagnosis }} DiagnosisChange
 * @typedef {{ mark: string, title: string, roofline: Roofline | null, before?: Roofline | null }} RoofPoint
 */

const MOST_DIAGNOSES = 30;

/** Returns the powers of ten of a kernel's intensity and rate. One with no arithmetic has no place. @type {(roofline?: Roofline | null) => number[] | null} */
function roofPlace(roofline) {
  const rate = roofline?.flopsPerSecond[roofline.precision];
  return roofline?.intensity && rate ? [Math.log10(roofline.intensity), Math.log10(rate)] : null;
}

/** Returns the corner of each precision's roof. Clocks differ between launches, so it is the highest. @type {(rooflines: Roofline[]) => Map<string, number[]>} */
function roofCorners(rooflines) {
  const corners = new Map();
  for (const { precision, peakFlopsPerSecond: flops, peakBytesPerSecond: bytes } of rooflines) {
    if (flops && bytes && !(corners.get(precision)?.[1] > Math.log10(flops))) {
      corners.set(precision, [Math.log10(flops / bytes), Math.log10(flops)]);
    }
  }
  return corners;
}

/** @type {(power: number) => string} */
function flopsText(power) {
  const step = Math.max(0, Math.min(5, Math.floor(power / 3)));
  return `${decimal(10 ** (power - 3 * step))} ${["", "K", "M", "G", "T", "P"][step]}`;
}

/** Plots kernels under their roofs, on logarithmic axes. @type {(points: RoofPoint[]) => HTMLElement[]} */
function rooflinePlot(points) {
  const rooflines = points.flatMap(({ roofline, before }) =>
    [roofline, before].flatMap((each) => (each && roofPlace(each) ? [each] : [])),
  );
  if (!rooflines.length) {
    return [];
  }
  const corners = roofCorners(rooflines);
  const all = [...rooflines.map((each) => roofPlace(each) ?? []), ...corners.values()];
  const [xs, ys] = [0, 1].map((axis) => [
    Math.floor(Math.min(...all.map((place) => place[axis])) - 0.3),
    Math.ceil(Math.max(...all.map((place) => place[axis])) + (axis ? 0.15 : 0.5)),
  ]);
  const [left, right, top, bottom] = [46, 446, 22, 262];
  const x = (/** @type {number} */ power) => left + ((right - left) * (power - xs[0])) / (xs[1] - xs[0]);
  const y = (/** @type {number} */ power) => bottom - ((bottom - top) * (power - ys[0])) / (ys[1] - ys[0]);
  const ticks = (/** @type {number[]} */ [from, to]) =>
    Array.from({ length: to - from + 1 }, (_, i) => from + i).filter((_, i) => i % Math.ceil((to - from) / 7) === 0);
  const grid = [
    ...ticks(xs).flatMap((power) => [
      shape("line", { x1: x(power), x2: x(power), y1: top, y2: bottom }),
      shape("text", { x: x(power), y: bottom + 14, "text-anchor": "middle" }, decimal(10 ** power)),
    ]),
    ...ticks(ys).flatMap((power) => [
      shape("line", { x1: left, x2: right, y1: y(power), y2: y(power) }),
      shape("text", { x: left - 6, y: y(power) + 4, "text-anchor": "end" }, flopsText(power)),
    ]),
    shape("text", { x: 0, y: 11 }, "FLOP/s"),
    shape(
      "text",
      { x: (left + right) / 2, y: bottom + 30, "text-anchor": "middle" },
      "FLOP for each byte of DRAM traffic",
    ),
  ];
  const roofs = [...corners].flatMap(([precision, [ridge, peak]]) => {
    const run = Math.min(ridge - xs[0], peak - ys[0]);
    return [
      shape("polyline", {
        class: "roof",
        points: `${x(ridge - run)},${y(peak - run)} ${x(ridge)},${y(peak)} ${right},${y(peak)}`,
      }),
      shape("text", { x: right - 4, y: y(peak) - 5, "text-anchor": "end" }, `${precision} peak`),
    ];
  });
  /** Dots that touch share one label. @type {{ at: number[], marks: string[] }[]} */
  const clusters = [];
  /** @type {(mark: string, at: number[]) => void} */
  const label = (mark, at) => {
    const near = clusters.find((cluster) => Math.hypot(cluster.at[0] - at[0], cluster.at[1] - at[1]) < 13);
    near ? near.marks.push(mark) : clusters.push({ at, marks: [mark] });
  };
  const dots = points.flatMap(({ mark, title, roofline, before }) => {
    const [now, old] = [roofline, before].map(roofPlace).map((place) => place && [x(place[0]), y(place[1])]);
    if (now) {
      label(mark, now);
    }
    return [
      ...(now && old ? [shape("line", { class: "moved", x1: old[0], y1: old[1], x2: now[0], y2: now[1] })] : []),
      ...(old
        ? [
            shape(
              "circle",
              { class: "before", cx: old[0], cy: old[1], r: 5 },
              shape("title", {}, `${title}, before: ${before?.summary}`),
            ),
          ]
        : []),
      ...(now
        ? [shape("circle", { cx: now[0], cy: now[1], r: 5 }, shape("title", {}, `${title}: ${roofline?.summary}`))]
        : []),
    ];
  });
  const labels = clusters.map(({ at, marks }) => {
    const side = at[0] + 20 * marks.length > right || marks.length > 2 ? -1 : 1;
    return shape(
      "text",
      {
        class: "mark",
        x: at[0] + side * (marks.length > 1 ? 12 : 8),
        y: at[1] + 4,
        "text-anchor": side > 0 ? "start" : "end",
      },
      marks.join(", "),
    );
  });
  const caption = `Roofline${points.some(({ before }) => roofPlace(before)) ? ". A ring is the baseline, and a dot is now" : ""}.${points.some(({ roofline }) => !roofPlace(roofline)) ? " Kernels with no counted arithmetic are left out." : ""}`;
  return [
    element(
      "figure",
      "roofline",
      element("figcaption", "faint", caption),
      shape(
        "svg",
        { viewBox: "0 0 470 298", role: "img", "aria-label": caption },
        ...grid,
        ...roofs,
        ...dots,
        ...labels,
      ),
    ),
  ];
}

/** @type {(diagnosis: Diagnosis, lead?: string) => HTMLElement[]} */
function diagnosisLines({ summary, roofline, findings }, lead = "") {
  return [
    element("p", "", lead ? `${lead}: ${summary}.` : `${summary[0].toUpperCase()}${summary.slice(1)}.`),
    ...(roofline ? [element("p", "faint", `${roofline.summary}.`)] : []),
    element(
      "ul",
      "findings",
      ...findings.map(({ evidence, fix }) => element("li", "", `${evidence}. `, element("span", "faint", fix))),
    ),
  ];
}

/** @type {(diagnosis: Diagnosis) => boolean} */
function saysAnything({ limit, roofline, findings }) {
  return Boolean(limit || roofline || findings.length);
}

/** @type {(points: RoofPoint[], items: HTMLElement[]) => HTMLElement} */
function diagnosed(points, items) {
  return element("div", "diagnosed", ...rooflinePlot(points), element("ol", "", ...items));
}

/** @type {(all: KernelDiagnosis[]) => HTMLElement[]} */
function diagnosisSections(all) {
  const told = all.filter(saysAnything);
  const kernels = told.slice(0, MOST_DIAGNOSES);
  const points = kernels.map(({ shortName, roofline }, place) => ({
    mark: String(place + 1),
    title: shortName,
    roofline,
  }));
  const items = kernels.map((kernel) =>
    element("li", "", element("b", "", ...kernelName(kernel.name, kernel.shortName)), ...diagnosisLines(kernel)),
  );
  const rest = told.length > kernels.length ? `The longest ${kernels.length} of ${decimal(told.length)} kernels.` : "";
  return kernels.length
    ? [section("What limits each kernel", diagnosed(points, items), element("p", "faint", rest))]
    : [];
}

/** Shows the kernels that got worse, old and new together. @type {(all: DiagnosisChange[]) => HTMLElement[]} */
function diagnosisChanges(all) {
  const kernels = all.filter(({ worse }) => worse).slice(0, MOST_DIAGNOSES);
  const points = kernels.map((kernel, place) => ({
    mark: String(place + 1),
    title: kernel.label,
    roofline: kernel.new.roofline,
    before: kernel.old.roofline,
  }));
  const items = kernels.map((kernel) =>
    element(
      "li",
      "",
      element("b", "", kernel.label),
      kernel.change ? ` has ${kernel.change}.` : "",
      ...(saysAnything(kernel.old) ? diagnosisLines({ ...kernel.old, findings: [] }, "Before") : []),
      ...(saysAnything(kernel.new) ? diagnosisLines(kernel.new, "Now") : []),
    ),
  );
  return kernels.length ? [element("h4", "", "What changed"), diagnosed(points, items)] : [];
}
