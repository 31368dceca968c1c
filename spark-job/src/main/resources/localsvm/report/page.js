// Lays out the page from the embedded data.

function showSummary(data) {
  const main = document.querySelector("main");
  const task = data.task === "classification" ? `A classifier of ${count(data.classes.length)} classes` : "A regression model";
  const regions = `${count(data.regions.length)} ${data.regions.length === 1 ? "region" : "regions"}`;
  add(main, "p", `${task}, trained with the ${data.loss} loss on ${count(data.rows)} rows in ${regions}.`);
}

function showImportances(importances, features) {
  const which = importances.length < features ? ` These are the top ${importances.length} of ${count(features)}.` : "";
  const element = section("Features", `The more important a feature, the more it counts in the distance between rows.${which}`);
  chart(card(row(element), "Feature importances"), 50 + 22 * importances.length, {
    grid: { top: 8, bottom: 8, right: 56 },
    tooltip: tooltip(({ dataIndex, value }) => [importances[dataIndex].feature, number(value)]),
    xAxis: axis(""),
    yAxis: categories("", importances.map(({ feature }) => clip(feature, 32)), { inverse: true, axisLabel: { interval: 0 } }),
    series: {
      type: "bar",
      data: importances.map(({ value }) => value),
      label: { show: true, position: "right", formatter: ({ value }) => number(value, 3) },
    },
  });
}

function showBounds({ bounds, boundsNote, task }) {
  const units = task === "classification" ? "raw score units, not probabilities" : "the label's units";
  const element = section(
    "Robustness",
    `Worst cases, in ${units}. They hold while the plan (scaling, regions, γ and λ) stays fixed.`,
  );
  if (boundsNote) add(element, "p", boundsNote, "note");
  const columns = [
    ["Bound", (bound) => bound.name],
    ["Value", (bound) => (bound.value === null ? "none" : number(bound.value)), "number"],
    ["What it means", (bound) => bound.meaning],
  ];
  if (bounds.length) table(card(row(element)), columns, bounds);
}

function showOutliers(outliers) {
  const element = section("Outliers", "The training rows that the model without them fits worst. Check their labels first.");
  const columns = [
    ["Row", (outlier) => outlier.id],
    ["Label", (outlier) => outlier.label],
    ["Held-out prediction", (outlier) => outlier.prediction],
    ["Loss", (outlier) => number(outlier.loss), "number"],
  ];
  table(card(row(element)), columns, outliers);
}

const data = JSON.parse(document.getElementById("data").textContent);
showSummary(data);
if (data.test) showTestResults(data.test, data.classes);
if (data.regions.length) showRegions(data.regions.map(readRegion));
if (data.importances.length) showImportances(data.importances, data.features);
if (data.bounds.length || data.boundsNote) showBounds(data);
if (data.outliers.length) showOutliers(data.outliers);
drawCharts();
