// The panel of one pairing. Its moves are unpacked only when it is opened.

const MOST_CURVES = 100;
const opened = { pairing: null, matches: [], moveCursor: null, origin: null, isByLastClick: false };

/** The reader asks for a pairing. Escape will lead back to `origin`. */
function choosePairing(entrant, opponent, origin) {
  Object.assign(opened, { origin, isByLastClick: true });
  byId("astray").hidden = true;
  openPairing(pairingOf(entrant, opponent), 0);
  // Before the page scrolls, so that Back returns to where the reader was.
  rememberPairing();
  goToPairing();
}

function openPairing(pairing, index) {
  const { mine, theirs, side } = pairing;
  const forfeits = [mine, theirs]
    .filter((player) => player.forfeits)
    .flatMap((player) => [" Matches forfeited by ", isolated(player.name), `: ${whole(player.forfeits)}.`]);
  const contents = {
    mine: [mine.name],
    theirs: [theirs.name],
    rate: [mine.rate],
    mean: [mine.meanReturn],
    record: [`${mine.won}-${pairing.drawn}-${theirs.won}`],
    counts: [`Rounds: ${roundCounts(mine.wins, theirs.wins, pairing.ties)}.`, ...forfeits],
    caption: captionOf(pairing),
    match: pairing.matches.map((packed) => new Option(matchLabel(packed, side))),
  };
  for (const [id, nodes] of Object.entries(contents)) byId(id).replaceChildren(...nodes);
  opened.pairing = pairing;
  opened.matches = pairing.matches.slice(0, MOST_CURVES).map((packed) => new Match(packed, side));
  byId("prompt").hidden = true;
  byId("details").hidden = false;
  chooseMatch(index);
  markOpenCell();
}

function closePairing() {
  pause();
  if (byId("pairing").contains(document.activeElement)) opened.origin?.focus({ preventScroll: true });
  opened.pairing = null;
  byId("prompt").hidden = false;
  byId("details").hidden = true;
  markOpenCell();
}

function goToPairing() {
  const panel = byId("pairing");
  const margins = 2 * parseFloat(getComputedStyle(panel).scrollMarginTop);
  panel.focus({ preventScroll: true });
  panel.scrollIntoView({ block: panel.offsetHeight + margins > innerHeight ? "start" : "nearest" });
}

function captionOf({ mine, matches, total }) {
  const lines = Math.min(matches.length, MOST_CURVES);
  const which = lines < total ? `${whole(lines)} of the ${whole(total)} matches` : "each match";
  return [`Running return by round, with a line for ${which}. Below, the top row has the moves of `, isolated(mine.name), "."];
}

function matchLabel({ number, wins, forfeits }, side) {
  return `Match ${number}: ${signed(wins[side] - wins[1 - side])}${forfeits ? ", forfeit" : ""}`;
}

function drawOpenCurves(chosen) {
  const matches = [...opened.matches.filter((match) => match !== chosen), chosen];
  opened.moveCursor = drawCurves(byId("curves"), matches.map((match) => curveOf(match)));
}

function chooseMatch(index) {
  const { pairing, matches } = opened;
  const match = matches[index] ?? new Match(pairing.matches[index], pairing.side);
  byId("match").selectedIndex = index;
  drawOpenCurves(match);
  loadReplay(match, (score) => opened.moveCursor(score));
  byId("match-notes").replaceChildren(...notesOn(match).map((note) => element("li", { className: "notice" }, ...note)));
}

function notesOn(match) {
  const { mine, theirs } = opened.pairing;
  const notes = match.forfeits.map(({ isMine, round, reason }) => [
    isolated((isMine ? mine : theirs).name),
    ` forfeited in round ${whole(round)}: `,
    isolated(reason),
  ]);
  const final = roundCounts(match.wins, match.losses, data.rounds - match.wins - match.losses);
  if (match.length < match.played) {
    notes.push([`This page holds the first ${whole(match.length)} rounds. The match ended ${final}.`]);
  } else if (notes.length) {
    const rest = notes.length > 1 ? "tied" : match.forfeits[0].isMine ? "lost" : "won";
    notes.push([`The rounds not played, dashed above, count as ${rest}. The match ended ${final}.`]);
  }
  return notes;
}

function swapSides() {
  const { round } = replay;
  openPairing(pairingOf(opened.pairing.theirs.entrant, opened.pairing.mine.entrant), byId("match").selectedIndex);
  showRound(round);
  rememberPairing();
}

byId("match").addEventListener("change", (event) => {
  chooseMatch(event.target.selectedIndex);
  rememberPairing();
});
byId("swap").addEventListener("click", swapSides);
byId("pairing").addEventListener("keydown", ({ key }) => {
  const origin = opened.origin?.isConnected ? opened.origin : heat.querySelector("[tabindex]");
  if (key === "Escape" && origin) focusInView(origin);
});
new ResizeObserver(() => {
  if (!opened.pairing || !byId("curves").clientWidth) return;
  drawOpenCurves(replay.match);
  showRound(replay.round);
}).observe(byId("details"));

// The first click of two scrolls to the pairing, so the second would land on whatever is then under the pointer.
for (const type of ["mousedown", "click"]) {
  const guard = (event) => {
    if (event.detail === 1 && type === "mousedown") opened.isByLastClick = false;
    if (event.detail < 2 || !opened.isByLastClick) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener(type, guard, { capture: true });
}
