/**
 * @typedef {{ name: string, id: string } & Record<"count" | "totalNanos" | "medianNanos" | "maxNanos" | "theoreticalOccupancyPercent" | "bytesPerSecond", number | null>} Kernel
 * @typedef {{ name: string, count: number, launches: number, selfNanos: number, totalNanos: number }} Operator
 * @typedef {{ nanos: number, evidence: string, fix: string }} Advice
 * @typedef {{ timeline: TimelineData, windowNanos?: number, launches?: number, copies?: number, kernels?: Kernel[], warnings?: string[], path?: Path, noPath?: string, flame?: FlameData, difference?: FlameData, operators?: Operator[], noTimeline?: string | null, idle?: Idle[], waiting?: Waiting, advice?: Advice[], sensors?: { device: number, sensor: string, points: number[][] }[] }} View
 */

/** @type {Record<string, [string, (value: number) => string]>} */
const SENSORS = {
  utilizationPercent: ["Utilisation", percent],
  usedMemoryBytes: ["Memory", (bytes) => `${decimal(bytes / 2 ** 20)} MiB`],
  powerMilliwatts: ["Power", (milliwatts) => `${decimal(milliwatts / 1000, 3)} W`],
};

/** @type {(kernels: Kernel[], test: Address | null) => HTMLElement} */
function kernelTable(kernels, test) {
  return sortableTable(
    kernels.map((kernel) => ({ ...kernel, label: kernelLabel(kernel.name) })),
    [
      {
        heading: "Kernel",
        value: (row) => row.label,
        show: (_, row) =>
          row.totalNanos === null || !test
            ? element("span", "", ...kernelName(row.name, row.id))
            : link({ ...test, name: row.id }, ...kernelName(row.name, row.id)),
      },
      { heading: "Launches", value: (row) => row.count, show: (count) => decimal(count) },
      { heading: "Total", value: (row) => row.totalNanos, show: (nanos) => time(nanos) },
      { heading: "Median", value: (row) => row.medianNanos, show: (nanos) => time(nanos) },
      { heading: "Max", value: (row) => row.maxNanos, show: (nanos) => time(nanos) },
      { heading: "Theoretical occupancy", value: (row) => row.theoreticalOccupancyPercent, show: percent },
      { heading: "Bandwidth", value: (row) => row.bytesPerSecond, show: (rate) => `${decimal(rate / 1e9)} GB/s` },
    ],
  );
}

/** @type {(view: View) => HTMLElement[]} */
function callerSections({ flame, operators = [] }) {
  const table = () =>
    sortableTable(operators, [
      { heading: "Operator or range", value: (row) => row.name },
      { heading: "Self GPU time", value: (row) => row.selfNanos, show: (nanos) => time(nanos) },
      { heading: "Total GPU time", value: (row) => row.totalNanos, show: (nanos) => time(nanos) },
      { heading: "Count", value: (row) => row.count, show: (count) => decimal(count) },
      { heading: "Launches", value: (row) => row.launches, show: (count) => decimal(count) },
    ]);
  return [
    ...(flame ? flameSections(flame) : []),
    ...(operators.length ? [section("Operators and ranges", table())] : []),
  ];
}

/** @type {(advice: Advice) => HTMLElement} */
function adviceItem({ nanos, evidence, fix }) {
  return element("li", "", element("b", "", `Up to ${time(nanos)}: `), `${evidence}.`, element("p", "faint", fix));
}

/** Shows what was recorded of a test, and what the analysis made of it. @type {(view: View, timeline: Timeline) => HTMLElement[]} */
function viewSections(view, { lanes, test, element: timeline }) {
  const { warnings = [], kernels = [], idle = [], advice = [], sensors = [], path, noPath, waiting } = view;
  const plots = sensors.map(({ device, sensor, points }) =>
    plot(`${SENSORS[sensor][0]} of device ${device}`, points, (nanos) => time(nanos, 3), SENSORS[sensor][1]),
  );
  const reasons = [
    ...(path?.shares.length ? [pathSection(path, lanes, test)] : []),
    ...(idle.length ? [section("Idle time", ...idle.flatMap((device) => idleGaps(device, lanes, test)))] : []),
  ];
  return [
    section(
      "Timeline",
      ...warnings.map((warning) => element("p", "skipped", `Warning: ${warning}`)),
      ...(waiting?.members.length ? [mostWaitedFor(waiting)] : []),
      ...(lanes.events.length ? [timeline] : []),
      ...(path ? [pathParts(path)] : noPath ? [element("p", "skipped", noPath)] : []),
    ),
    ...(waiting?.members.length ? [waitingSection(waiting, test)] : []),
    ...(advice.length ? [section("Advice", element("ol", "", ...advice.map(adviceItem)))] : []),
    element("div", "beside", ...reasons),
    ...(kernels.length ? [section("Kernels", kernelTable(kernels, test))] : []),
    ...callerSections(view),
    ...(plots.length ? [section("Sensors", element("div", "plots", ...plots))] : []),
  ];
}

/** @type {(view: View) => HTMLElement[]} */
function untimedSections(view) {
  const { kernels = [], warnings = [], noTimeline, difference } = view;
  return difference
    ? flameSections(difference)
    : [
        section(
          "Kernels",
          ...warnings.map((warning) => element("p", "skipped", `Warning: ${warning}`)),
          kernelTable(kernels, null),
          element("p", "faint", `There is no timeline: ${noTimeline}.`),
        ),
        ...callerSections(view),
      ];
}
