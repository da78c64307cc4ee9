// The cross-table as a heat map, read from the side of the row.

const SHADE_STEPS = [3, 10, 20, 35]; // How far a win rate is from 50 where each deeper shade starts.
const MOST_IN_SLICE = 100;
const MOST_ROOMY = 13;
const MOST_IN_SPARSE_SQUARE = 32;

const heat = byId("heat");
const crossed = entrants.slice(0, data.crossed);
// A large Swiss or knockout would be a square of blanks, so there a column is a stage.
const isByStage = data.stages.length > 0 && crossed.length > MOST_IN_SPARSE_SQUARE;
const allHeatRows = rankedEntrants.slice(0, data.crossed);
const heatColumns = isByStage
  ? data.stages.map(stageColumn)
  : (gauntletField.length ? gauntletField : crossed).map(entrantColumn);
/** The rows that the search leaves, and the first row and the first column of the slice that is drawn. */
const heatView = { rows: allHeatRows, start: [0, 0] };
const heatSize = () => [heatView.rows.length, heatColumns.length];

function rankAndName(entrant) {
  return element("div", {}, element("small", {}, `${data.ranks[entrant] ?? ""}`), shortName(entrant));
}

function entrantColumn(entrant) {
  return { label: () => rankAndName(entrant), opponentOf: () => entrant, byes: new Set() };
}

function stageColumn({ name, ties, byes }) {
  const opponents = new Map(ties.flatMap(({ pair: [a, b] }) => [[a, b], [b, a]]));
  return { label: () => element("div", {}, name), opponentOf: (entrant) => opponents.get(entrant), byes: new Set(byes) };
}

function shadeOf(rate) {
  const depth = SHADE_STEPS.filter((step) => Math.abs(rate - 50) >= step).length;
  return depth ? `${rate > 50 ? "up" : "down"}${depth}` : "even";
}

function heatCell(entrant, column) {
  if (column.byes.has(entrant)) return element("td", { className: "bye" }, "bye");
  const opponent = column.opponentOf(entrant);
  const pairing = pairingOf(entrant, opponent);
  if (!pairing) return element("td", { className: entrant === opponent ? "self" : "blank" });
  const { mine, theirs } = pairing;
  const className = `met ${shadeOf(Number(mine.rate))}${mine.forfeits || theirs.forfeits ? " forfeit" : ""}`;
  const names = `${isolatedInTitle(mine.name)} against ${isolatedInTitle(theirs.name)}`;
  const title = `${names}: win rate ${mine.rate}, mean return ${mine.meanReturn}`;
  return element("td", { className, title }, mine.shortRate);
}

function heatParts(rows, columns) {
  const labels = columns.map(({ label }) => element("th", { scope: "col" }, label()));
  const lines = rows.map((entrant) => {
    const label = element("th", { scope: "row" }, rankAndName(entrant));
    return element("tr", {}, label, ...columns.map((column) => heatCell(entrant, column)));
  });
  return [element("thead", {}, element("tr", {}, element("td"), ...labels)), element("tbody", {}, ...lines)];
}

function drawHeat() {
  const slice = (items, axis) => items.slice(heatView.start[axis], heatView.start[axis] + MOST_IN_SLICE);
  heat.replaceChildren(...heatParts(slice(heatView.rows, 0), slice(heatColumns, 1)));
  heat.querySelector("tbody td")?.setAttribute("tabindex", 0);
  sliceMenus.forEach(fillSliceMenu);
  markOpenCell();
}

function narrowHeat(found) {
  const rows = allHeatRows.filter((entrant) => !found || found.has(entrant));
  if (`${rows}` === `${heatView.rows}`) return;
  heatView.rows = rows;
  heatView.start[0] = 0;
  drawHeat();
}

/** A position is a row and a column of the whole table. Its cell is undefined if it is in another slice. */
function cellAt([row, column]) {
  const [top, left] = heatView.start;
  return column < left ? undefined : heat.tBodies[0].rows[row - top]?.cells[column - left + 1];
}

const positionOf = (cell) => [heatView.start[0] + cell.parentNode.sectionRowIndex, heatView.start[1] + cell.cellIndex - 1];

function markOpenCell() {
  heat.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
  if (!opened.pairing) return;
  const { mine, theirs } = opened.pairing;
  const column = heatColumns.findIndex(({ opponentOf }) => opponentOf(mine.entrant) === theirs.entrant);
  cellAt([heatView.rows.indexOf(mine.entrant), column])?.setAttribute("aria-selected", true);
}

/** A table that is too large to lay out quickly has a menu of slices for its rows, and one for its columns. */
const sliceMenus = ["Rows", "Columns"].map((ariaLabel, axis) => {
  const onchange = (event) => {
    heatView.start[axis] = Number(event.target.value);
    drawHeat();
  };
  return element("select", { ariaLabel, onchange });
});

function fillSliceMenu(menu, axis) {
  const parts = slices(sequence(heatSize()[axis]), MOST_IN_SLICE);
  menu.replaceChildren(...parts.map((part) => new Option(`${menu.ariaLabel} ${part[0] + 1} to ${part.at(-1) + 1}`, part[0])));
  menu.value = heatView.start[axis];
  menu.hidden = parts.length < 2;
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

byId("heat-lead").append(
  "Win % of the ",
  element("b", {}, "row"),
  isByStage ? " against its opponent in each stage" : " against the column",
);
byId("heat-controls").append(...sliceMenus, ...overviewSwitch());
heat.classList.toggle("dense", Math.max(...heatSize()) > MOST_ROOMY && heatColumns.length > 1);
heat.classList.toggle("single", heatColumns.length === 1);
drawHeat();
drawLegend();
