// The search box, which narrows every list of entrants.

const plainly = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const searchable = [...document.querySelectorAll("[data-name]")].map((node) => [node, plainly(node.dataset.name)]);
const plainNames = data.names.map(plainly);

function search() {
  const words = plainly(byId("search").value).split(/\s+/).filter(Boolean);
  const isFound = (name) => words.every((word) => name.includes(word));
  for (const [node, name] of searchable) node.classList.toggle("unfound", !isFound(name));
  const found = words.length ? new Set(entrants.filter((entrant) => isFound(plainNames[entrant]))) : null;
  narrowStages(found);
  narrowHeat(found);
  const count = new Set(searchable.filter(([, name]) => isFound(name)).map(([node]) => node.dataset.name)).size;
  byId("found").textContent = words.length ? `${count ? whole(count) : "None"} found` : "";
}

byId("search").addEventListener("input", search);
