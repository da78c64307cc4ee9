// One match, round by round.

const TAPE_REACH = 9;
const replay = { match: null, round: 0, frame: null, onScore: null };

function loadReplay(match, onScore) {
  pause();
  Object.assign(replay, { match, onScore });
  for (const id of ["round", "typed"]) Object.assign(byId(id), { min: Math.min(1, match.length), max: match.length });
  for (const id of ["back", "play", "forward", "round", "typed"]) byId(id).disabled = match.length < 2;
  byId("typed").style.setProperty("--digits", `${match.length}`.length);
  byId("length").textContent = `of ${whole(match.length)}`;
  showRound(1);
}

function showRound(wanted) {
  const { match } = replay;
  const round = (replay.round = clamp(wanted, 1, match.length));
  const score = match.scoreAfter(round);
  const { wins, losses } = score;
  byId("round").value = round;
  if (byId("typed").valueAsNumber !== round) byId("typed").value = round;
  byId("throw").textContent = round ? describeRound(round, match.codes[round - 1]) : "No round was played.";
  byId("score").textContent = round
    ? `${roundCounts(wins, losses, round - wins - losses)}; return ${signed(wins - losses)}`
    : "";
  const around = round ? sequence(2 * TAPE_REACH + 1).map((index) => round - TAPE_REACH + index) : [];
  byId("tape").replaceChildren(...around.map(tapeColumn));
  replay.onScore(score);
}

function describeRound(round, code) {
  const [mine, theirs] = movesOf(code);
  const verb = ["loses to", "ties with", "beats"][data.outcomes[code] + 1];
  return `Round ${whole(round)}: ${mine.name} ${verb} ${theirs.name}`;
}

function tapeColumn(round) {
  const code = replay.match.codes[round - 1];
  if (code === undefined) return element("div");
  const [mine, theirs] = movesOf(code);
  const outcome = data.outcomes[code];
  return element(
    "div",
    { className: round === replay.round ? "now" : round > replay.round ? "later" : "" },
    element("span", { className: outcome > 0 ? "won" : "" }, mine.letter),
    element("span", { className: outcome < 0 ? "lost" : "" }, theirs.letter),
  );
}

function pause() {
  cancelAnimationFrame(replay.frame);
  replay.frame = null;
  byId("play").textContent = "Play";
}

// Frames stop in a hidden tab, and a replay should not leap when they start again.
const frameTime = (before, now) => Math.min(now - (before ?? now), 250);

function play() {
  if (replay.round === replay.match.length) showRound(1);
  let before = null;
  let due = 0;
  const advance = (now) => {
    due += (frameTime(before, now) / 1000) * Number(byId("speed").value);
    before = now;
    if (due >= 1) showRound(replay.round + Math.floor(due));
    due %= 1;
    if (replay.round === replay.match.length) pause();
    else replay.frame = requestAnimationFrame(advance);
  };
  byId("play").textContent = "Pause";
  replay.frame = requestAnimationFrame(advance);
}

function stopAt(round) {
  pause();
  showRound(round);
}

byId("play").addEventListener("click", () => (replay.frame === null ? play() : pause()));
byId("back").addEventListener("click", () => stopAt(replay.round - 1));
byId("forward").addEventListener("click", () => stopAt(replay.round + 1));
byId("round").addEventListener("input", (event) => stopAt(event.target.valueAsNumber));
byId("typed").addEventListener("focus", ({ target }) => {
  pause();
  target.select();
});
// A round is shown as it is typed. What is no round of this match is put right only when the typing is over.
byId("typed").addEventListener("input", ({ target }) => target.value && target.validity.valid && stopAt(target.valueAsNumber));
byId("typed").addEventListener("change", ({ target }) => stopAt(target.value ? Math.round(target.valueAsNumber) : replay.round));
