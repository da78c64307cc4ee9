// The stages of a Swiss or a knockout.

const MOST_UNFOLDED = 32;
const isKnockout = data.format === "knockout";
const stageSearch = { found: null };

function stageLine(entrant, figure, className) {
  const seed = data.seeds ? [element("small", {}, `(${data.seeds[entrant]})`)] : [];
  return element("span", { className }, ...seed, shortName(entrant), element("span", { className: "won" }, `${figure}`));
}

/** The two lines of a pairing, and how a draw was settled. They give nothing away until `isRevealed`. */
function tieLines({ pair, through, how }, isRevealed) {
  const pairing = isRevealed ? pairingOf(...pair) : null;
  const won = pairing ? [pairing.mine.won, pairing.theirs.won] : ["", ""];
  const lines = pair.map((entrant, side) => {
    const isAhead = isKnockout ? pairing && entrant === through : won[side] > won[1 - side];
    return stageLine(entrant, won[side], isAhead ? (isKnockout ? "through" : "ahead") : "");
  });
  return pairing && how ? [...lines, element("small", { className: "how" }, `Through ${how}`)] : lines;
}

/** A stage's pairings and byes: those of the entrants in `found`, or all if it is null. */
function stageBoxes({ ties, byes }, found) {
  const isFound = (entrant) => !found || found.has(entrant);
  const played = ties.filter(({ pair }) => pair.some(isFound)).map((tie) => {
    const onclick = (event) => choosePairing(...tie.pair, event.currentTarget);
    const properties = { type: "button", className: "tie", disabled: !pairingOf(...tie.pair), onclick };
    return element("button", properties, ...tieLines(tie, true));
  });
  const rested = byes.filter(isFound).map((entrant) => stageLine(entrant, "bye", isKnockout ? "through" : ""));
  return element("div", { className: "ties" }, ...played, ...rested.map((line) => element("div", { className: "tie" }, line)));
}

// A stage is filled only while it is unfolded, since a large Swiss has thousands of pairings.
function fillStage(fold, stage) {
  fold.replaceChildren(fold.firstChild, ...(fold.open ? [stageBoxes(stage, stageSearch.found)] : []));
}

function narrowStages(found) {
  stageSearch.found = found;
  data.stages.forEach((stage, index) => {
    const fold = byId("stages").children[index];
    const boxes = [...stage.ties.map(({ pair }) => pair), ...stage.byes.map((entrant) => [entrant])];
    const count = boxes.filter((box) => !found || box.some((entrant) => found.has(entrant))).length;
    fold.hidden = count === 0;
    fold.open = count <= MOST_UNFOLDED;
    fillStage(fold, stage);
  });
}

for (const stage of data.stages) {
  const fold = element("details", {}, element("summary", {}, stage.name));
  fold.addEventListener("toggle", () => fold.querySelector(".ties") || fillStage(fold, stage));
  byId("stages").append(fold);
}
narrowStages(null);
