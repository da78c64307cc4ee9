// The show's replay of the final. The first match starts slowly enough to follow, and the others fly by.

const MOST_MATCHES_REPLAYED = 10;
const MOST_FIRST_MATCH_MS = 14000;
const SLOWEST_ROUND_MS = 700;
const LATER_MATCH_MS = 1400;
const PAUSE_MS = 700;

/** Three steps: the two sides, the replay, and the result. The replay goes on to the result by itself. */
function finalSteps(title, { pair, through, how }) {
  const pairing = pairingOf(...pair);
  const { mine, theirs, drawn, total, side } = pairing;
  const matches = pairing.matches.slice(0, MOST_MATCHES_REPLAYED).map((packed) => new Match(packed, side));

  function board({ figures, unit, moves = ["", ""], status, foot, curves, cursor }) {
    const corners = pair.map((entrant, at) =>
      element(
        "div",
        { className: at ? "theirs" : "mine" },
        element("h3", {}, shortName(entrant)),
        element("b", {}, whole(figures[at])),
        element("p", {}, moves[at]),
      ),
    );
    const chart = document.createElementNS(byId("curves").namespaceURI, "svg");
    chart.classList.add("curves");
    const middle = element("div", { className: "dim" }, element("p", {}, unit), element("p", {}, status));
    const top = element("div", { className: "corners" }, corners[0], middle, corners[1]);
    slide("final", element("h2", {}, title), top, chart, element("p", {}, ...foot));
    drawCurves(chart, curves)(cursor);
  }

  /** A round past the last is the end of the match, with any rounds that a forfeit decided. */
  function atRound(index, round) {
    const match = matches[index];
    const isOver = round > match.length;
    const score = match.scoreAfter(Math.min(round, match.length));
    const { wins, losses } = isOver ? match : score;
    const returns = matches.slice(0, index + isOver).map((over) => over.wins - over.losses);
    const won = [1, -1].map((sign) => returns.filter((value) => sign * value >= data.show.leastWin).length);
    const forfeits = isOver && match.forfeits.length ? " · a forfeit" : "";
    board({
      figures: [wins, losses],
      unit: "rounds won",
      moves: score.round ? movesOf(match.codes[score.round - 1]).map(({ name }) => name) : undefined,
      status: score.round ? `Round ${whole(score.round)}` : "",
      foot: [`Match ${match.number} of ${whole(total)} · matches won: ${won.join("–")}${forfeits}`],
      curves: [curveOf(match, round)],
      cursor: score,
    });
  }

  function play(index) {
    const { length } = matches[index];
    const duration = Math.min(index ? LATER_MATCH_MS : MOST_FIRST_MATCH_MS, length * SLOWEST_ROUND_MS);
    let [before, elapsed] = [null, 0];
    const advance = (now) => {
      elapsed += frameTime(before, now);
      before = now;
      const share = elapsed / duration;
      const round = index ? length * share : Math.max(elapsed / SLOWEST_ROUND_MS, length * share ** 5);
      atRound(index, elapsed < duration ? Math.min(length, Math.ceil(round)) : Infinity);
      if (elapsed < duration + PAUSE_MS) show.frame = requestAnimationFrame(advance);
      else if (index + 1 < matches.length) play(index + 1);
      else stepShow(1);
    };
    atRound(index, 0);
    show.frame = requestAnimationFrame(advance);
  }

  function result() {
    const rounds = `Rounds won: ${whole(mine.wins)}–${whole(theirs.wins)}${isKnockout ? "" : " · the places count every pairing"}`;
    board({
      figures: [mine.won, theirs.won],
      unit: "matches won",
      status: drawn ? `${whole(drawn)} drawn` : "",
      foot: how ? [`${rounds} · `, shortName(through), ` wins ${how}`] : [rounds],
      curves: matches.map((match) => curveOf(match)),
      cursor: matches.at(-1).marks.at(-1),
    });
  }

  return [() => atRound(0, 0), () => play(0), result];
}
