// What the show shows, and in what order.

const MOST_INTRODUCED = 40;
const TIES_A_SLIDE = 16;
const MOST_TIES_SHOWN = 64;
const MOST_TIES_ONE_BY_ONE = 4;
const MOST_NAMED_IN_LINE = 4;
const PLACES_A_SLIDE = 10;
const MOST_PLACES_SHOWN = 100;

// Any order that comes from the standings would give them away.
const alphabetically = (some) => [...some].sort((a, b) => collator.compare(data.names[a], data.names[b]));

function showSteps() {
  const ending = [
    ...(data.winners.length ? [winnerSlide] : []),
    () => placesSlide("Standings", data.show.measure, slices(weekLines(), PLACES_A_SLIDE)[0], 0),
    ...(data.show.season ? [() => placesSlide("The season", "Total", data.show.season, 0)] : []),
  ];
  if (data.stages.length) {
    const [last] = data.stages.at(-1).ties.toSorted((a, b) => Math.min(...a.pair) - Math.min(...b.pair));
    const final = finalSteps(isKnockout ? "Final" : `${data.stages.at(-1).name}: the top pairing`, last);
    const stages = data.stages.flatMap((stage) => stageSteps(stage, stage.ties.filter((tie) => tie !== last)));
    return [titleSlide, ...stages, ...final, ...(isKnockout ? [] : countdown(2)), ...ending];
  }
  // In a gauntlet the top two have not met.
  const rival = entrants.find((entrant) => pairingOf(0, entrant));
  const isTopTwo = !gauntletField.length;
  const final = finalSteps(isTopTwo ? "The top two" : "The leader's pairing", { pair: alphabetically([0, rival]) });
  return [titleSlide, ...countdown(isTopTwo ? 2 : 0), ...final, ...ending];
}

function titleSlide() {
  const names = entrants.length <= MOST_INTRODUCED ? alphabetically(entrants) : [];
  slide(
    `opening${names.length > MOST_INTRODUCED / 3 ? " crowded" : ""}`,
    ...[...document.querySelectorAll("header :is(.eyebrow, h1)")].map((node) => node.cloneNode(true)),
    [...document.querySelectorAll(".subtitle")].at(-1).cloneNode(true),
    element("ul", {}, ...names.map((entrant) => element("li", {}, shortName(entrant)))),
  );
}

/** The draw, and then its results: one by one where there are few. */
function stageSteps({ name, byes }, ties) {
  const parts = ties.length <= MOST_TIES_SHOWN ? slices(ties, TIES_A_SLIDE) : [];
  // A slide with nothing but a bye, when the stage's only pairing is held back for the replay.
  return (!ties.length && byes.length ? [[]] : parts).flatMap((part, index) => {
    const title = parts.length > 1 ? `${name} (${index + 1} of ${parts.length})` : name;
    const counts = part.length <= MOST_TIES_ONE_BY_ONE ? sequence(part.length + 1) : [0, part.length];
    return counts.map((revealed) => () => {
      const boxes = part.map((tie, at) => element("div", { className: "tie" }, ...tieLines(tie, at < revealed)));
      const size = part.length > TIES_A_SLIDE / 2 ? "crowded" : part.length > 2 ? "" : "roomy";
      const grid = element("div", { className: "ties" }, ...boxes);
      slide(`stage ${size}`, element("h2", {}, title), grid, element("p", { className: "dim" }, ...byesLine(byes)));
    });
  });
}

function byesLine(byes) {
  if (byes.length > MOST_NAMED_IN_LINE) return [`${whole(byes.length)} entrants have a bye`];
  return byes.length ? [byes.length > 1 ? "Byes: " : "Bye: ", ...joined(byes.map(shortName), ", ")] : [];
}

const weekLines = () => rankedEntrants.map((at) => ({ rank: data.ranks[at], name: data.show.names[at], figure: data.show.figures[at] }));

/** From the bottom up, down to the ranks that are `held`: a slide at a time, and the top slide a rank at a time. */
function countdown(held) {
  const [top, ...rest] = slices(weekLines().slice(0, MOST_PLACES_SHOWN), PLACES_A_SLIDE);
  const step = (lines, hidden) => () => placesSlide("The places", data.show.measure, lines, hidden);
  const ranks = [...new Set(top.map(({ rank }) => rank))].filter((rank) => rank > held).reverse();
  const lower = rest.filter((lines) => lines.at(-1).rank > held).reverse().map((lines) => step(lines, held));
  return [...lower, ...(ranks.length ? [Infinity, ...ranks.map((rank) => rank - 1)] : []).map((hidden) => step(top, hidden))];
}

/** Ranks up to `hidden` are left blank. */
function placesSlide(title, measure, lines, hidden) {
  const row = (tag, className, ...texts) => element("tr", { className }, ...texts.map((text) => element(tag, {}, text)));
  const rows = lines.map(({ rank, name, figure }) =>
    rank <= hidden ? row("td", "dim", "?", "", "") : row("td", rank === 1 ? "through" : "", `${rank}`, isolated(name), figure),
  );
  slide("places", element("h2", {}, title), element("table", {}, row("th", "dim", "", "", measure), ...rows));
}

function winnerSlide() {
  const { winners } = data;
  const isCrowd = winners.length > MOST_NAMED_IN_LINE;
  const names = isCrowd ? [`${whole(winners.length)} entrants`] : winners.map((entrant) => data.show.names[entrant]);
  byId("slide").style.setProperty("--letters", Math.max(...names.map((name) => name.length)));
  slide(
    "crowning",
    element("p", { className: "eyebrow" }, winners.length > 1 ? "Joint winners" : "Winner"),
    ...names.map((name) => element("h1", {}, isolated(name))),
    element("p", { className: "dim" }, data.show.rule),
  );
}
