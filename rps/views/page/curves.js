// The running return of each match of a pairing.

const MARGIN = { left: 52, right: 20, top: 10, bottom: 24 };
const LABEL_SIZE = 11; // Pixels. A chart in larger type is magnified as a whole.
const SHORT_NUMBERS = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const tickLabel = (number) => (Math.abs(number) < 10000 ? whole(number) : SHORT_NUMBERS.format(number));

/** Round, whole numbers from low to high: five or so. */
function ticks(low, high) {
  const rough = Math.max(1, (high - low) / 5);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const first = Math.ceil(low / step);
  return sequence(Math.floor(high / step) - first + 1).map((index) => (first + index) * step);
}

const pointOf = ({ round, wins, losses }) => [round, wins - losses];

/** The rounds that were played, and then the straight line of those that a forfeit decided; or only up to a round. */
function curveOf(match, upTo = Infinity) {
  const played = match.marks.filter(({ round }) => round < upTo).map(pointOf);
  if (upTo <= match.length) return { played: [...played, pointOf(match.scoreAfter(upTo))], forfeited: [] };
  const share = (data.roundsKept - match.length) / (data.rounds - match.length);
  const [, last] = played.at(-1);
  const end = [data.roundsKept, last + share * (match.wins - match.losses - last)];
  return { played, forfeited: share > 0 ? [played.at(-1), end] : [] };
}

/** Draws curves, of which the last stands out. Returns a function that moves the cursor to a score. */
function drawCurves(chart, curves) {
  function draw(tag, attributes, text = "") {
    const node = document.createElementNS(chart.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    node.textContent = text;
    return chart.appendChild(node);
  }

  let [low, high] = [-1, 1];
  for (const [, value] of curves.flatMap(({ played, forfeited }) => [...played, ...forfeited])) {
    [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  const zoom = parseFloat(getComputedStyle(chart).fontSize) / LABEL_SIZE;
  const [width, height] = [chart.clientWidth / zoom, chart.clientHeight / zoom];
  const [left, right, top, bottom] = [MARGIN.left, width - MARGIN.right, MARGIN.top, height - MARGIN.bottom];
  const x = (round) => left + ((right - left) * round) / data.roundsKept;
  const y = (value) => bottom - ((bottom - top) * (value - low)) / (high - low);
  const path = (points) => points.map(([round, value]) => `${x(round).toFixed(1)},${y(value).toFixed(1)}`).join(" ");

  chart.replaceChildren();
  chart.setAttribute("viewBox", `0 0 ${width} ${height}`);
  for (const value of ticks(low, high)) {
    draw("line", { class: value ? "rule" : "rule zero", x1: left, x2: right, y1: y(value), y2: y(value) });
    draw("text", { x: left - 8, y: y(value) + 4, "text-anchor": "end" }, (value > 0 ? "+" : "") + tickLabel(value));
  }
  for (const round of ticks(0, data.roundsKept)) {
    draw("text", { x: x(round), y: height - 5, "text-anchor": "middle" }, tickLabel(round));
  }
  for (const [index, { played, forfeited }] of curves.entries()) {
    const style = index === curves.length - 1 ? "chosen" : "other";
    draw("polyline", { class: `played ${style}`, points: path(played) });
    if (forfeited.length) draw("polyline", { class: `forfeited ${style}`, points: path(forfeited) });
  }
  const cursor = draw("circle", { r: 5 });
  return (score) => {
    const [round, value] = pointOf(score);
    cursor.setAttribute("cx", x(round));
    cursor.setAttribute("cy", y(value));
  };
}
