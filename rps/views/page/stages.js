// The stages of a Swiss or a knockout.

const MOST_UNFOLDED = 32;

function stageLine(entrant, figure, isThrough) {
  const name = element("bdi", { title: data.names[entrant] }, data.names[entrant]);
  return element("span", { className: isThrough ? "through" : "" }, name, element("span", {}, `${figure}`));
}

function stageBoxes({ pairs, byes, advancing }) {
  const through = new Set(advancing);
  const played = pairs.map(([a, b]) => {
    const pairing = pairingOf(a, b);
    const onclick = () => {
      openPairing(a, b);
      byId("pairing").focus({ preventScroll: true });
    };
    return element(
      "button",
      { type: "button", className: "tie", disabled: !pairing, onclick },
      stageLine(a, pairing?.mine.won ?? "", through.has(a)),
      stageLine(b, pairing?.theirs.won ?? "", through.has(b)),
    );
  });
  const isKnockout = data.format === "knockout";
  return [...played, ...byes.map((a) => element("div", { className: "tie" }, stageLine(a, "bye", isKnockout)))];
}

data.stages.forEach((stage, index) => {
  const isFinal = data.format === "knockout" && stage.pairs.length === 1 && !stage.byes.length;
  const boxes = element("div", { className: "ties" });
  const fold = element("details", {}, element("summary", {}, isFinal ? "Final" : `Stage ${index + 1}`), boxes);
  // Filled when first unfolded, since a large Swiss has thousands of pairings.
  fold.addEventListener("toggle", () => boxes.append(...stageBoxes(stage)), { once: true });
  fold.open = stage.pairs.length + stage.byes.length <= MOST_UNFOLDED;
  byId("stages").append(fold);
});
