// The data that web_data.py wrote. An entrant is its place in the standings, counted from 0.

const data = JSON.parse(byId("data").textContent);
const entrants = sequence(data.names.length);
const rankedEntrants = entrants.slice(0, data.ranks.length);
const gauntletField = entrants.slice(data.ranks.length);

const sideOf = ([entrant, wins, won, forfeits, shortRate, rate, meanReturn]) =>
  ({ name: data.names[entrant], entrant, wins, won, forfeits, shortRate, rate, meanReturn });

const pairKey = (a, b) => Math.min(a, b) * data.names.length + Math.max(a, b);
const pairings = new Map(data.pairings.map((pairing) => [pairKey(pairing[0][0], pairing[1][0]), pairing]));

/** The pairing of two entrants from the side of the first, or null if they have not met. */
function pairingOf(entrant, opponent) {
  const stored = pairings.get(pairKey(entrant, opponent));
  if (!stored) return null;
  const [first, second, ties, drawn, matches] = stored;
  const side = first[0] === entrant ? 0 : 1;
  const [mine, theirs] = (side ? [second, first] : [first, second]).map(sideOf);
  return { side, mine, theirs, ties, drawn, matches, total: mine.won + drawn + theirs.won };
}

/** A name for a tight place. A long one has three forms, of which the style sheet shows one. */
function shortName(entrant) {
  const name = data.names[entrant];
  const forms = Object.entries(data.forms[entrant]).map(([className, form]) => element("span", { className }, form));
  return element("bdi", { title: name }, ...(forms.length ? forms : [name]));
}
