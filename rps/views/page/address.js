// The open pairing and match are in the address, by name, so that a link, a reload and Back all lead to them.

function addressOf(entrant, opponent, match) {
  const fields = { entrant: data.names[entrant], against: data.names[opponent], ...(match && { match }) };
  return `#${new URLSearchParams(fields)}`;
}

const addressFields = () => new URLSearchParams(location.hash.slice(1));

/** A new pairing is a step for Back to undo. Another match or side of the same one is not. */
function rememberPairing() {
  const { mine, theirs } = opened.pairing;
  const before = pairInAddress();
  const isSame = before.includes(mine.entrant) && before.includes(theirs.entrant);
  history[isSame ? "replaceState" : "pushState"](null, "", addressOf(mine.entrant, theirs.entrant, replay.match.number));
  history.scrollRestoration = "manual";
}

const pairInAddress = () => ["entrant", "against"].map((field) => data.names.indexOf(addressFields().get(field)));

function followAddress() {
  const fields = addressFields();
  const pair = pairInAddress();
  setShowStep(fields.has("show") ? Math.trunc(fields.get("show")) || 0 : null);
  byId("astray").hidden = true;
  if (!fields.has("entrant")) return closePairing();
  const pairing = pair.includes(-1) ? null : pairingOf(...pair);
  const index = fields.has("match") ? pairing?.matches.findIndex(({ number }) => `${number}` === fields.get("match")) : 0;
  if (pairing) openPairing(pairing, Math.max(0, index));
  else closePairing();
  byId("astray").textContent = `This page does not hold the ${pairing ? "match" : "pairing"} that the address names.`;
  byId("astray").hidden = Boolean(pairing) && index >= 0;
  history.scrollRestoration = "manual";
  goToPairing();
}

addEventListener("popstate", followAddress);
