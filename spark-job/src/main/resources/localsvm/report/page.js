// Lays out the page from the embedded data.

function showSummary(data) {
  const main = document.querySelector("main");
  const task = data.task === "classification" ? `A classifier of ${count(data.classes.length)} classes` : "A regression model";
  const regions = `${count(data.regions.length)} ${data.regions.length === 1 ? "region" : "regions"}`;
  add(main, "p", `${task}, trained with the ${data.loss} loss on ${count(data.rows)} rows in ${regions}.`);
  for (const sentence of data.validation) add(add(main, "p"), "b", sentence);
}

function showImportances(importances, features) {
  const which = importances.length < features ? ` These are the top ${importances.length} of ${count(features)}.` : "";
  const element = section("Features", `Each feature's share of what the model responds to.${which}`);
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

function budgetCurve(parent, points, moved) {
  const lead = "The model as it is, on the right, and solved again with each λ raised to keep a budget. Training with a budget tunes again, and can do better.";
  chart(card(parent, "Test result against the budget", lead), 260, {
    tooltip: tooltip(({ value: [budget, value] }) => [`budget: ${number(budget)}`, `${points[0].measure}: ${number(value)}`]),
    xAxis: axis(`most that one added row moves ${moved}`, { type: "log" }),
    yAxis: upright(points[0].measure, { scale: true }),
    series: { type: "line", symbolSize: 8, data: points.map(({ budget, value }) => [budget, value]) },
  });
}

const hasLogLink = ({ loss }) => ["poisson", "tweedie"].includes(loss);

function showBounds(data) {
  const { bounds, boundsNote, task, test } = data;
  const ofRegression = hasLogLink(data) ? "log units" : "the label's units";
  const units = task === "classification" ? "raw score units, not probabilities" : ofRegression;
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
  if (test?.budgets.length > 1) budgetCurve(row(element), test.budgets, hasLogLink(data) ? "a log prediction" : "a prediction");
  if (bounds.length) table(card(row(element)), columns, bounds);
}

function showOutliers(outliers, rates) {
  const units = rates ? " Labels and predictions are per unit of any exposure." : "";
  const element = section("Outliers", `The training rows that the model without them fits worst. Check their labels first.${units}`);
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
const { warnings, columns, calibration, drift } = data.data;
showWarnings(warnings);
if (columns.length) showData(data.data);
if (calibration.length) showValidation(calibration, data.classes);
if (data.test) showTestResults(data.test, data.classes);
if (columns.some((column) => column.effect.length)) showEffects(columns, data.classes);
if (columns.some((column) => column.contribution !== null)) showContributions(columns);
else if (data.importances.length) showImportances(data.importances, data.features);
if (data.bounds.length || data.boundsNote) showBounds(data);
if (drift.length) showDrift(drift);
if (data.regions.length) showRegions(data.regions.map(readRegion));
if (data.outliers.length) showOutliers(data.outliers, hasLogLink(data));
showSignature();
drawCharts();
