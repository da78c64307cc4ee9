// Sorting the standings.

const headings = [...byId("standings").tHead.rows[0].cells];
const ranked = [...byId("standings").tBodies[0].rows];
const collator = new Intl.Collator("en", { numeric: true });

function sortKey(cell) {
  const value = cell.dataset.value;
  if (value === undefined) return cell.textContent;
  return value === "" ? null : Number(value);
}

function sortBy(heading) {
  const reverse = { ascending: "descending", descending: "ascending" };
  const direction = reverse[heading.getAttribute("aria-sort")] ?? heading.dataset.first;
  const sign = direction === "ascending" ? 1 : -1;
  const keyed = ranked.map((row) => ({ row, key: sortKey(row.cells[heading.cellIndex]) }));
  keyed.sort(({ key: a }, { key: b }) => {
    // A dash is neither high nor low, so it comes last both ways.
    if (a === null || b === null) return (a === null) - (b === null);
    return sign * (typeof a === "string" ? collator.compare(a, b) : a - b);
  });
  byId("standings").tBodies[0].replaceChildren(...keyed.map(({ row }) => row));
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction);
}

headings[0].setAttribute("aria-sort", "ascending");
for (const heading of headings) heading.addEventListener("click", () => sortBy(heading));
