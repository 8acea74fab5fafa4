/** @type {(tag: string, attributes: Record<string, number | string>, ...children: (Node | string)[]) => SVGElement} */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(name, String(value));
  }
  made.append(...children);
  return made;
}

/**
 * Plots points of x and y. The y axis starts at zero.
 * @type {(title: string, points: number[][], showX: (x: number) => string, showY: (y: number) => string) => HTMLElement}
 */
function plot(title, points, showX, showY) {
  const [left, right, top, bottom] = [72, 334, 10, 110];
  const [first, last] = [points[0][0], points[points.length - 1][0]];
  const highest = Math.max(...points.map((point) => point[1]));
  const placed = points.map(([x, y]) => [
    left + ((right - left) * (x - first)) / (last - first || 1),
    bottom - ((bottom - top) * y) / (highest || 1),
  ]);
  const dots =
    points.length > 60
      ? []
      : placed.map(([cx, cy], i) =>
          shape("circle", { cx, cy, r: 3 }, shape("title", {}, `${showX(points[i][0])}: ${showY(points[i][1])}`)),
        );
  const grid = (highest > 0 ? [0, 0.5, 1] : [0]).flatMap((share) => {
    const y = bottom - share * (bottom - top);
    return [
      shape("line", { x1: left, x2: right, y1: y, y2: y }),
      shape("text", { x: left - 6, y: y + 4, "text-anchor": "end" }, showY(share * highest)),
    ];
  });
  const picture = shape(
    "svg",
    { viewBox: "0 0 340 130", role: "img", "aria-label": title },
    ...grid,
    shape("polyline", { points: placed.join(" ") }),
    ...dots,
    shape("text", { x: left, y: 126 }, showX(first).slice(-20)),
    shape("text", { x: right, y: 126, "text-anchor": "end" }, last === first ? "" : showX(last).slice(-20)),
  );
  return element("figure", "", element("figcaption", "faint", title), picture);
}
