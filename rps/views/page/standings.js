// Sorting a table of standings, and the way from a row to its worst pairing.

function sortKey(cell) {
  const value = cell.dataset.value;
  if (value === undefined) return cell.dataset.text;
  return value === "" ? null : Number(value);
}

function sortBy(heading, ranked) {
  const reverse = { ascending: "descending", descending: "ascending" };
  const direction = reverse[heading.getAttribute("aria-sort")] ?? heading.dataset.first;
  const sign = direction === "ascending" ? 1 : -1;
  const keyed = ranked.map((row) => ({ row, key: sortKey(row.cells[heading.cellIndex]) }));
  keyed.sort(({ key: a }, { key: b }) => {
    // A dash is neither high nor low, so it comes last both ways.
    if (a === null || b === null) return (a === null) - (b === null);
    return sign * (typeof a === "string" ? collator.compare(a, b) : a - b);
  });
  heading.closest("table").tBodies[0].replaceChildren(...keyed.map(({ row }) => row));
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction);
  heading.closest(".scroll").scrollTop = 0;
}

for (const table of document.querySelectorAll(".ranking")) {
  const ranked = [...table.tBodies[0].rows];
  const headings = table.tHead.rows[0].cells;
  headings[0].setAttribute("aria-sort", "ascending");
  for (const heading of headings) heading.addEventListener("click", () => sortBy(heading, ranked));
}

for (const link of document.querySelectorAll("#standings a")) {
  const pair = [link.closest("tr").sectionRowIndex, Number(link.dataset.against)];
  link.href = addressOf(...pair);
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return; // For another tab or window.
    event.preventDefault();
    choosePairing(...pair, link);
  });
}
