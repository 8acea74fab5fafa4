/**
 * @typedef {{ name: string, shape?: string | null, label: string, series?: string | null, verdict: string, remark?: string, oldNanos: number, newNanos: number, changePercent: number, lowPercent: number, highPercent: number }} TimeChange
 * @typedef {{ regression: boolean, verdict: string, totals: TimeChange[], kernels: TimeChange[], structure: { what: string, oldCount: number, newCount: number, remark?: string, regression: boolean }[], diagnoses?: DiagnosisChange[], notes: string[] }} Comparison
 */

/** @type {(comparison: Comparison) => string} */
function verdictOf(comparison) {
  return comparison.regression ? "REGRESSION" : comparison.verdict;
}

/** Names a kernel's or a range's row, as a link to its events if the timeline has them. @type {(row: TimeChange, timeline: Timeline | null) => Node} */
function changeName({ name, shape, label, series }, timeline) {
  const after = ` (${shape})${series ? ` in ${series}` : ""}`;
  const id = shape ? label.slice(0, -after.length) : name.replace(/^range /, "");
  const text = shape ? [...kernelName(name, id), after] : [label];
  return timeline?.lanes.names.has(id) && (shape || id !== name)
    ? link({ ...timeline.test, name: id, shape: shape ?? undefined }, ...text)
    : element("span", "", ...text);
}

/** @type {(comparison: Comparison, timeline: Timeline | null) => HTMLElement} */
function comparisonSection(comparison, timeline) {
  const rows = [...comparison.totals, ...comparison.kernels];
  // The verdict is next to the name, so that a narrow window shows it.
  const table = sortableTable(rows, [
    { heading: "Time of", value: (row) => row.label, show: (_, row) => changeName(row, timeline) },
    {
      heading: "Verdict",
      value: (row) => row.verdict,
      show: (_, row) =>
        row.remark ? element("span", "faint", `${row.verdict}, ${row.remark}`) : element("b", row.verdict, row.verdict),
    },
    { heading: "Change", value: (row) => row.changePercent, show: signed },
    {
      heading: "Interval",
      value: (row) => row.lowPercent,
      show: (low, row) => `${signed(low)} to ${signed(row.highPercent)}`,
    },
    { heading: "Baseline", value: (row) => row.oldNanos, show: (nanos) => time(nanos) },
    { heading: "Now", value: (row) => row.newNanos, show: (nanos) => time(nanos) },
  ]);
  const worse = rows.length ? "More work" : "Worse";
  const counts = comparison.structure.map((change) =>
    element(
      "p",
      change.regression ? "failed" : "faint",
      `${change.regression ? worse : "Allowed"}: ${change.what} went from ${decimal(change.oldCount)} to ${decimal(change.newCount)}${change.remark ? `: ${change.remark}` : ""}`,
    ),
  );
  return section(
    `Against the baseline: ${verdictOf(comparison)}`,
    ...(rows.length ? [table] : []),
    ...counts,
    ...diagnosisChanges(comparison.diagnoses ?? []),
    ...comparison.notes.map((note) => element("p", "skipped", `Note: ${note}`)),
  );
}
