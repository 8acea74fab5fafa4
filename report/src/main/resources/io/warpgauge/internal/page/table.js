/**
 * A column. Rows sort by its value, and an absent value is a dash that sorts last.
 * @template R
 * @typedef {{ heading: string, value: (row: R) => number | string | null, show?: (value: number, row: R) => Node | string }} Column
 */

const MOST_TABLE_ROWS = 500;

/**
 * @template R
 * @param {R[]} rows
 * @param {Column<R>[]} all
 */
function sortableTable(rows, all) {
  const columns = all.filter((column) => rows.some((row) => column.value(row) !== null));
  const sorted = [...rows];
  const body = element("tbody", "");
  /** @type {(column: Column<R>, row: R) => HTMLElement} */
  const cell = (column, row) => {
    const value = column.value(row);
    return element("td", "", value === null ? "-" : column.show ? column.show(Number(value), row) : String(value));
  };
  const fill = () =>
    body.replaceChildren(
      ...sorted
        .slice(0, MOST_TABLE_ROWS)
        .map((row) => element("tr", "", ...columns.map((column) => cell(column, row)))),
    );
  /** @type {HTMLElement[]} */
  const headings = columns.map((column, place) =>
    element(
      "th",
      "",
      button(column.heading, () => {
        const order = headings[place].ariaSort;
        const descending = order ? order === "ascending" : typeof column.value(rows[0]) !== "string";
        for (const heading of headings) {
          heading.ariaSort = null;
        }
        headings[place].ariaSort = descending ? "descending" : "ascending";
        sorted.sort((first, second) => {
          const [a, b] = [column.value(first), column.value(second)];
          return a === null || b === null
            ? Number(a === null) - Number(b === null)
            : (Number(a > b) - Number(a < b)) * (descending ? -1 : 1);
        });
        fill();
      }),
    ),
  );
  fill();
  const rest =
    rows.length > MOST_TABLE_ROWS ? `The first ${MOST_TABLE_ROWS} of ${decimal(rows.length)} rows in this order.` : "";
  return element(
    "div",
    "",
    element("div", "scroll", element("table", "", element("thead", "", element("tr", "", ...headings)), body)),
    element("p", "faint", rest),
  );
}
