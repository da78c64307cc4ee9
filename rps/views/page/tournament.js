// The data that web.py wrote. An entrant is its place in the standings, counted from 0.

const data = JSON.parse(byId("data").textContent);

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
  return { side, mine: sideOf(side ? second : first), theirs: sideOf(side ? first : second), ties, drawn, matches };
}
