// The cross-table as a heat map, read from the side of the row.

const SHADE_STEPS = [3, 10, 20, 35]; // How far a win rate is from 50 where each deeper shade starts.
const MOST_IN_SLICE = 100;
const MOST_ROOMY = 14;
const MOST_IN_SPARSE_SQUARE = 32;
const ARROWS = new Map([["ArrowUp", [-1, 0]], ["ArrowDown", [1, 0]], ["ArrowLeft", [0, -1]], ["ArrowRight", [0, 1]]]);

const heat = byId("heat");
const cellPairings = new WeakMap();
const entrants = sequence(data.names.length);
// A large Swiss or knockout would be a square of blanks, so there a column is a stage.
const isByStage = data.stages.length > 0 && entrants.length > MOST_IN_SPARSE_SQUARE;
const heatRows = entrants.filter((entrant) => entrant !== data.challenger);
const heatColumns = isByStage
  ? data.stages.map(stageColumn)
  : (data.challenger === null ? entrants : [data.challenger]).map(entrantColumn);
const sliceStart = { Rows: 0, Columns: 0 };

function entrantColumn(entrant) {
  const name = data.names[entrant];
  return { label: data.challenger === null ? `${entrant + 1}` : name, title: name, opponentOf: () => entrant };
}

function stageColumn({ pairs }, index) {
  const opponents = new Map(pairs.flatMap(([a, b]) => [[a, b], [b, a]]));
  return { label: `${index + 1}`, title: `Stage ${index + 1}`, opponentOf: (entrant) => opponents.get(entrant) };
}

function shadeOf(rate) {
  const depth = SHADE_STEPS.filter((step) => Math.abs(rate - 50) >= step).length;
  return depth ? `${rate > 50 ? "up" : "down"}${depth}` : "even";
}

function heatCell(entrant, opponent) {
  const pairing = opponent === undefined ? null : pairingOf(entrant, opponent);
  if (!pairing) return element("td", { className: entrant === opponent ? "self" : "" });
  const { mine, theirs } = pairing;
  const className = `met ${shadeOf(Number(mine.rate))}${mine.forfeits || theirs.forfeits ? " forfeit" : ""}`;
  const title = `${mine.name} against ${theirs.name}: win rate ${mine.rate}, mean return ${mine.meanReturn}`;
  const cell = element("td", { className, title, tabIndex: -1 }, mine.shortRate);
  cellPairings.set(cell, [entrant, opponent]);
  return cell;
}

function drawHeat() {
  const columns = heatColumns.slice(sliceStart.Columns, sliceStart.Columns + MOST_IN_SLICE);
  const labels = columns.map(({ label, title }) => element("th", { scope: "col", title }, element("bdi", {}, label)));
  const rows = heatRows.slice(sliceStart.Rows, sliceStart.Rows + MOST_IN_SLICE).map((entrant) => {
    const name = data.names[entrant];
    const label = element("div", {}, element("small", {}, `${entrant + 1}`), element("bdi", {}, name));
    const cells = columns.map((column) => heatCell(entrant, column.opponentOf(entrant)));
    return element("tr", {}, element("th", { scope: "row", title: name }, label), ...cells);
  });
  heat.replaceChildren(
    element("thead", {}, element("tr", {}, element("td"), ...labels)),
    element("tbody", {}, ...rows),
  );
  heat.querySelector(".met")?.setAttribute("tabindex", 0);
  markOpenCell();
}

function markOpenCell() {
  if (!opened.pairing) return;
  const { mine, theirs } = opened.pairing;
  heat.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
  for (const cell of heat.querySelectorAll(".met")) {
    const [entrant, opponent] = cellPairings.get(cell);
    if (entrant === mine.entrant && opponent === theirs.entrant) cell.setAttribute("aria-selected", true);
  }
}

/** A menu of slices, for a table that is too large to lay out quickly. */
function sliceMenu(axis, count) {
  if (count <= MOST_IN_SLICE) return [];
  const starts = sequence(Math.ceil(count / MOST_IN_SLICE)).map((index) => index * MOST_IN_SLICE);
  const options = starts.map((at) => new Option(`${axis} ${at + 1} to ${Math.min(count, at + MOST_IN_SLICE)}`, at));
  const onchange = (event) => {
    sliceStart[axis] = Number(event.target.value);
    drawHeat();
  };
  return [element("select", { ariaLabel: axis, onchange }, ...options)];
}

function overviewSwitch() {
  if (heatColumns.length <= 2 * MOST_ROOMY) return [];
  const box = element("input", { type: "checkbox", onchange: () => heat.classList.toggle("overview", box.checked) });
  return [element("label", {}, box, " Colours only")];
}

function drawLegend() {
  const edges = [0, ...SHADE_STEPS.map((step) => 50 - step).reverse(), ...SHADE_STEPS.map((step) => 50 + step), 100];
  const swatch = (high, index) =>
    element("span", { className: shadeOf((edges[index] + high) / 2) }, `${edges[index]}–${high}`);
  byId("scale").append(...edges.slice(1).map(swatch));
}

/** The nearest pairing in a direction, over any blanks. */
function neighbour(cell, [down, right]) {
  let [row, column] = [cell.parentNode.rowIndex, cell.cellIndex];
  do cell = heat.rows[(row += down)]?.cells[(column += right)];
  while (cell && !cellPairings.has(cell));
  return cell;
}

heat.addEventListener("click", ({ target }) => {
  if (cellPairings.has(target)) openPairing(...cellPairings.get(target));
});
heat.addEventListener("keydown", (event) => {
  if (ARROWS.has(event.key)) neighbour(event.target, ARROWS.get(event.key))?.focus();
  else if (event.key === "Enter" || event.key === " ") event.target.click();
  else return;
  event.preventDefault();
});
// The whole table is one stop for the Tab key.
heat.addEventListener("focusin", ({ target }) => {
  heat.querySelector("[tabindex='0']").tabIndex = -1;
  target.tabIndex = 0;
});

byId("heat-lead").append(
  "Win % of the ",
  element("b", {}, "row"),
  isByStage ? " against its opponent in each stage" : " against the column",
);
byId("heat-controls").append(
  ...sliceMenu("Rows", heatRows.length),
  ...sliceMenu("Columns", heatColumns.length),
  ...overviewSwitch(),
);
heat.classList.toggle("dense", Math.max(heatRows.length, heatColumns.length) > MOST_ROOMY && heatColumns.length > 1);
drawHeat();
drawLegend();
