/**
 * @typedef {{ words: string, nanos: number }} Share
 * @typedef {{ nanos: number, parts: Share[], shares: { id: string, count: number, nanos: number }[] }} Path
 * @typedef {{ text: string, gaps: { start: number, nanos: number, next: string | null, causes: Share[] }[] }} Idle
 * @typedef {{ label: string, last: number, causedNanos: number, waitedNanos: number, test?: string, source?: string, namesakesBefore?: number }} MemberWaits
 * @typedef {{ collectives: number, warnings: string[], members: MemberWaits[], longest: { number: number, what: string, last: string, lastPlace: number, waiter: string, totalNanos: number, start: number, nanos: number }[] }} Waiting
 */

/** @type {(lanes: Lanes, id: string) => (Node | string)[]} */
function eventName(lanes, id) {
  const name = lanes.names.get(id);
  return name?.kind === "kernels" ? kernelName(name.name, id) : [id];
}

/** @type {(test: Address, span: { start: number, nanos: number }, text: string) => HTMLElement} */
function stretchLink(test, { start, nanos }, text) {
  return link({ ...test, stretch: stretchText({ from: start, to: start + nanos }) }, text);
}

/** States the path's length and parts, in the colours of its lane. @type {(path: Path) => HTMLElement} */
function pathParts({ nanos, parts }) {
  const keys = parts
    .filter((part) => part.nanos > 0)
    .sort((a, b) => b.nanos - a.nanos)
    .map((part) =>
      key(`var(${PART_COLOURS[part.words]})`, `${share(part.nanos, nanos)} ${part.words} (${time(part.nanos)})`),
    );
  return element("p", "keys parts", element("b", "", `Critical path ${time(nanos)}`), ...keys);
}

/** @type {(part: number, whole: number) => string} */
function share(part, whole) {
  return part < whole / 1000 ? "<0.1%" : `${decimal((100 * part) / whole, 2)}%`;
}

/** @type {(path: Path, lanes: Lanes, test: Address) => HTMLElement} */
function pathSection(path, lanes, test) {
  return section(
    "On the critical path",
    element("p", "faint", "The path is the chain that decided when the work ended. Only speeding it up saves time."),
    sortableTable(path.shares, [
      {
        heading: "Kernel, copy or call",
        value: (row) => row.id,
        show: (_, row) => link({ ...test, name: row.id }, ...eventName(lanes, row.id)),
      },
      { heading: "Count", value: (row) => row.count, show: (count) => decimal(count) },
      { heading: "Time on it", value: (row) => row.nanos, show: (nanos) => time(nanos) },
      { heading: "Share", value: (row) => row.nanos, show: (nanos) => share(nanos, path.nanos) },
    ]),
  );
}

/** @type {(idle: Idle, lanes: Lanes, test: Address) => HTMLElement[]} */
function idleGaps({ text, gaps }, lanes, test) {
  const items = gaps.map((gap) =>
    element(
      "li",
      "",
      stretchLink(test, gap, `${time(gap.nanos)} at ${time(gap.start)}`),
      ...(gap.next === null ? [", at the end of a measurement"] : [", before ", ...eventName(lanes, gap.next)]),
      element("p", "faint", gap.causes.map((cause) => `${time(cause.nanos)} ${cause.words}`).join(", ")),
    ),
  );
  return [
    element("p", "", text),
    ...(items.length ? [element("h4", "", "The longest gaps"), element("ol", "gaps", ...items)] : []),
  ];
}

/** @type {(waiting: Waiting) => HTMLElement} */
function mostWaitedFor({ collectives, members }) {
  const worst = members.reduce((most, each) => (each.causedNanos > most.causedNanos ? each : most), members[0]);
  const total = members.reduce((sum, each) => sum + each.waitedNanos, 0);
  const where = collectives ? `at ${counted(collectives, "collective", "collectives")}` : "for the last to finish";
  const amounts = ` was waited for most: ${time(worst.causedNanos)} of the ${time(total)} that all spent waiting ${where}.`;
  return element("p", "late", ...(total ? [element("b", "", worst.label), amounts] : [`None waited ${where}.`]));
}

/** @type {(waiting: Waiting, test: Address) => HTMLElement} */
function waitingSection({ collectives, warnings, members, longest }, test) {
  const items = longest.map((stop) =>
    element(
      "li",
      "",
      stretchLink({ ...test, member: String(stop.lastPlace) }, stop, `${stop.waiter} waited ${time(stop.nanos)}`),
      ` for ${stop.last}, at ${collectives ? `collective ${stop.number}, ` : ""}${stop.what}. All waited ${time(stop.totalNanos)}.`,
    ),
  );
  return section(
    "Who was waited for",
    ...warnings.map((warning) => element("p", "skipped", `Warning: ${warning}`)),
    sortableTable(members, [
      {
        heading: "Process",
        value: (row) => row.label,
        show: (_, { test, source, namesakesBefore, label }) => {
          const place = namesakesBefore ? String(namesakesBefore + 1) : undefined;
          return test ? link({ test, source: source || undefined, place }, label) : label;
        },
      },
      { heading: "Others waited", value: (row) => row.causedNanos, show: (nanos) => time(nanos) },
      { heading: "Came last", value: (row) => row.last, show: (count) => counted(count, "time", "times") },
      { heading: "Waited itself", value: (row) => row.waitedNanos, show: (nanos) => time(nanos) },
    ]),
    ...(items.length ? [element("h4", "", "The longest waits"), element("ol", "waits", ...items)] : []),
  );
}
