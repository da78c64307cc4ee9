// Moving about the cross-table. Blank cells take the focus too, so that no pairing is out of reach.

const STEPS = new Map([
  ["ArrowUp", [-1, 0]],
  ["ArrowDown", [1, 0]],
  ["ArrowLeft", [0, -1]],
  ["ArrowRight", [0, 1]],
  ["PageUp", [-10, 0]],
  ["PageDown", [10, 0]],
  ["Home", [0, -Infinity]],
  ["End", [0, Infinity]],
  ["Control+Home", [-Infinity, -Infinity]],
  ["Control+End", [Infinity, Infinity]],
]);

/** The whole table is one stop for the Tab key. */
function makeTabStop(cell) {
  const before = heat.querySelector("[tabindex]");
  if (before !== cell) before.removeAttribute("tabindex");
  cell.tabIndex = 0;
}

function moveFocus(from, step) {
  const position = positionOf(from).map((at, axis) => clamp(at + step[axis], 0, heatSize()[axis] - 1));
  if (!cellAt(position)) {
    heatView.start = position.map((at) => at - (at % MOST_IN_SLICE));
    drawHeat();
  }
  makeTabStop(cellAt(position));
  focusInView(cellAt(position));
}

heat.addEventListener("click", ({ target }) => {
  if (!target.matches(".met")) return;
  const [row, column] = positionOf(target);
  makeTabStop(target);
  choosePairing(heatView.rows[row], heatColumns[column].opponentOf(heatView.rows[row]), target);
});
heat.addEventListener("keydown", (event) => {
  const key = (event.ctrlKey ? "Control+" : "") + event.key;
  if (event.altKey || event.metaKey) return; // With an arrow, these are the browser's Back.
  if (STEPS.has(key)) moveFocus(event.target, STEPS.get(key));
  else if (key === "Enter" || key === " ") event.target.click();
  else return;
  event.preventDefault();
});
// A cell that is scrolled into view must not land under the pinned names.
new ResizeObserver(() => {
  const { width, height } = heat.tHead.rows[0].cells[0].getBoundingClientRect();
  byId("heat-frame").style.scrollPadding = `${height}px 0 0 ${width}px`;
}).observe(heat);
