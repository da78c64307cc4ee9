// Paper has no scroll bars, menus or folds, so it gets every stage and the whole cross-table, in slices.

const COLUMNS_ON_PAPER = 25;

addEventListener("beforeprint", () => {
  const tables = slices(heatColumns, COLUMNS_ON_PAPER).map((columns) =>
    element("table", { className: "heat" }, ...heatParts(allHeatRows, columns)),
  );
  byId("heat-paper").replaceChildren(...tables);
  byId("stages-paper")?.replaceChildren(
    ...data.stages.flatMap((stage) => [element("h3", {}, stage.name), stageBoxes(stage, null)]),
  );
});
addEventListener("afterprint", () => {
  for (const node of document.querySelectorAll(".paper")) node.replaceChildren();
});
