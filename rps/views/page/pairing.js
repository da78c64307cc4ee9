// The panel of one pairing. Its moves are unpacked only when it is opened.

const MOST_CURVES = 100;
const opened = { pairing: null, matches: [], moveCursor: null };

function openPairing(entrant, opponent) {
  const pairing = pairingOf(entrant, opponent);
  const { mine, theirs, side } = pairing;
  const forfeits = [mine, theirs].filter((player) => player.forfeits);
  const texts = {
    mine: mine.name,
    theirs: theirs.name,
    rate: mine.rate,
    mean: mine.meanReturn,
    record: `${mine.won}-${pairing.drawn}-${theirs.won}`,
    counts:
      `Rounds: ${roundCounts(mine.wins, theirs.wins, pairing.ties)}.` +
      forfeits.map((player) => ` Matches forfeited by ${player.name}: ${whole(player.forfeits)}.`).join(""),
    caption: captionOf(pairing),
  };
  for (const [id, text] of Object.entries(texts)) byId(id).textContent = text;
  opened.pairing = pairing;
  opened.matches = pairing.matches.slice(0, MOST_CURVES).map((packed) => new Match(packed, side));
  byId("match").replaceChildren(...pairing.matches.map((packed) => new Option(matchLabel(packed, side))));
  byId("prompt").hidden = true;
  byId("details").hidden = false;
  chooseMatch(0);
  markOpenCell();
  byId("pairing").scrollIntoView({ block: "nearest" });
}

function captionOf({ mine, theirs, drawn, matches }) {
  const total = mine.won + drawn + theirs.won;
  const lines = Math.min(matches.length, MOST_CURVES);
  const which = lines < total ? `${whole(lines)} of the ${whole(total)} matches` : "each match";
  return `Running return by round, with a line for ${which}. Below, the top row of moves is ${mine.name}'s.`;
}

function matchLabel({ number, wins, forfeits }, side) {
  return `Match ${number}: ${signed(wins[side] - wins[1 - side])}${forfeits ? ", forfeit" : ""}`;
}

function chooseMatch(index) {
  const { pairing, matches } = opened;
  const match = matches[index] ?? new Match(pairing.matches[index], pairing.side);
  opened.moveCursor = drawCurves(matches, match);
  loadReplay(match, (score) => opened.moveCursor(score));
  byId("match-notes").replaceChildren(...notesOn(match).map((note) => element("li", { className: "notice" }, note)));
}

function notesOn(match) {
  const { mine, theirs } = opened.pairing;
  const notes = match.forfeits.map(
    ({ isMine, round, reason }) => `${(isMine ? mine : theirs).name} forfeited in round ${whole(round)}: ${reason}`,
  );
  const final = roundCounts(match.wins, match.losses, data.rounds - match.wins - match.losses);
  if (match.length < match.played) {
    notes.push(`This page holds the first ${whole(match.length)} rounds. The match ended ${final}.`);
  } else if (notes.length) {
    const rest = notes.length > 1 ? "tied" : match.forfeits[0].isMine ? "lost" : "won";
    notes.push(`The rounds not played, dashed above, count as ${rest}. The match ended ${final}.`);
  }
  return notes;
}

function swapSides() {
  const [index, round] = [byId("match").selectedIndex, replay.round];
  openPairing(opened.pairing.theirs.entrant, opened.pairing.mine.entrant);
  byId("match").selectedIndex = index;
  chooseMatch(index);
  showRound(round);
}

byId("match").addEventListener("change", (event) => chooseMatch(event.target.selectedIndex));
byId("swap").addEventListener("click", swapSides);
new ResizeObserver(() => {
  if (!opened.pairing) return;
  opened.moveCursor = drawCurves(opened.matches, replay.match);
  showRound(replay.round);
}).observe(byId("details"));
