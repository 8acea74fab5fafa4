// Uses the report as a reader would, and leaves what it saw in the body's data-seen attribute.
const seen = {
  text: document.querySelector("main").textContent,
  background: getComputedStyle(document.body).backgroundColor,
  rectanglesInAFrame: 0,
};
const press = (label) =>
  [...document.querySelectorAll("main button")].find((each) => each.textContent === label).click();
const canvas = document.querySelector("canvas");
if (canvas) {
  const pen = canvas.getContext("2d");
  const drawn = new Set();
  pen.fillText = (text) => drawn.add(text);
  pen.fillRect = () => {
    seen.rectanglesInAFrame++;
    drawn.add(pen.fillStyle);
  };
  press("Reset");
  pen.fillRect = () => {};
  seen.drawn = [...drawn];

  const box = canvas.getBoundingClientRect();
  const lastLane = { clientX: box.left + box.width / 2, clientY: box.bottom - 10 };
  press("Zoom in");
  canvas.dispatchEvent(new WheelEvent("wheel", { ...lastLane, ctrlKey: true, deltaY: -100 }));
  const [shown, whole] = document
    .querySelector(".shown")
    .textContent.split(" of ")
    .map((text) => Number.parseFloat(text) * 1000 ** ["ns", "µs", "ms", "s"].indexOf(text.split(" ")[1]));
  seen.zoomedShare = shown / whole;
  canvas.dispatchEvent(new PointerEvent("pointermove", lastLane));
  seen.pointed = document.querySelector(".pointed").textContent;

  press("Launches");
  seen.sortedLaunches = [...document.querySelector("[aria-sort]").closest("table").tBodies[0].rows].map((row) =>
    row.cells[1].textContent.replaceAll(",", ""),
  );
}
seen.entries = [...document.querySelectorAll("nav button")].map((entry) => {
  entry.click();
  return entry.textContent;
});
seen.images = document.images.length;
document.body.dataset.seen = encodeURIComponent(JSON.stringify(seen));
