// The data and its warnings, and what each column does: its effect, its contribution and its drift.

const DRAWN_EFFECTS = 24;
const DRAWN_CONTRIBUTIONS = 20;
const LARGE_PSI = 0.25;
const SMALL_PSI = 0.1;

const share = (value) => (value ? percent(value) : "");

function effectSpread({ effect }) {
  if (!effect.length) return null;
  const byClass = effect[0].effects.map((_, k) => effect.map((point) => point.effects[k]));
  return Math.max(...byClass.map((values) => Math.max(...values) - Math.min(...values)));
}

const bySize = (a, b) => b.contribution - a.contribution || effectSpread(b) - effectSpread(a);

function showWarnings(warnings) {
  const element = section("Warnings", warnings.length ? "" : "Training gave none.");
  for (const warning of warnings) add(element, "p", warning, "note");
}

function showData({ columns, unused }) {
  const element = section("Data", `The model reads ${count(columns.length)} ${columns.length === 1 ? "column" : "columns"}, listed by the size of their contribution.`);
  const layout = [
    ["Column", (column) => column.name],
    ["Kind", (column) => column.kind],
    ["Training values", (column) => column.values],
    ["Missing", (column) => share(column.missing), "number"],
    ["Monotone rule", (column) => column.rule],
    ["Mean contribution", (column) => number(column.contribution, 3), "number"],
    ["Range of effect", (column) => number(effectSpread(column), 3), "number"],
  ];
  table(card(row(element)), layout, [...columns].sort(bySize));
  if (unused.length) table(card(row(element)), [["Columns that are no input", (line) => line]], unused);
}

function showValidation(bins, classes) {
  const what = classes.length === 2 ? `probability of ${clip(classes[1], 30)}` : classes.length ? "probability of the likeliest class" : "prediction";
  const element = section("Calibration", "The validation rows, in tenths by prediction. On the dashed line, the outcome is what was predicted.");
  const strip = row(element);
  const ends = [bins[0][1], bins.at(-1)[1]];
  chart(card(strip, "Outcome against prediction"), 250, {
    tooltip: tooltip(({ value }) => [`predicted ${number(value[0])}`, `actual ${number(value[1])}`]),
    xAxis: axis(`mean ${what}`, { scale: true }),
    yAxis: upright("mean outcome", { scale: true }),
    series: [
      { type: "line", silent: true, symbol: "none", lineStyle: { color: GREY, type: "dashed", width: 1 }, data: ends.map((end) => [end, end]) },
      { type: "line", color: BLUE, symbolSize: 7, data: bins.map(([, predicted, actual]) => [predicted, actual]) },
    ],
  });
  const layout = ["Rows", "Predicted", "Actual"].map((heading, k) => [heading, (bin) => number(bin[k]), "number"]);
  table(card(strip), layout, bins);
}

function effectChart(parent, column, classes, range) {
  const missing = column.effect.find((point) => point.at === null);
  const numeric = column.kind === "number";
  const points = numeric ? column.effect.filter((point) => point !== missing) : column.effect;
  const notes = [
    column.rule && `Monotone rule: never ${column.rule === "increasing" ? "falls" : "rises"}.`,
    numeric && missing && missing.effects.length === 1 && `If missing: ${number(missing.effects[0], 3)}.`,
  ];
  chart(card(parent, clip(column.name, 60), notes.filter(Boolean).join(" "), "effect"), 170, {
    grid: { top: 12, bottom: 4 },
    tooltip: tooltip(({ dataIndex, seriesIndex }) =>
      [points[dataIndex].label, classes.length > 2 && classes[seriesIndex], number(points[dataIndex].effects[seriesIndex])].filter(Boolean)),
    xAxis: numeric ? axis("", { scale: true, splitNumber: 3 }) : categories("", points.map((point) => clip(point.label, 12))),
    yAxis: axis("", { scale: true, splitNumber: 3 }),
    series: [
      ...column.effect[0].effects.map((_, k) => ({
        type: column.kind === "category" ? "scatter" : "line",
        symbolSize: column.kind === "category" ? 8 : 3,
        data: points.map((point, i) => [numeric ? point.at : i, point.effects[k]]),
      })),
      // Unseen points give every chart one scale, so that a small effect looks small.
      { type: "scatter", silent: true, symbolSize: 0, data: range.map((end) => [numeric ? points[0]?.at : 0, end]) },
    ],
  });
}

function showEffects(columns, classes) {
  const measured = columns.filter((column) => column.effect.length).sort(bySize);
  const drawn = measured.filter((column, rank) => rank < DRAWN_EFFECTS || column.rule);
  const what = classes.length === 2 ? `probability of ${classes[1]}` : classes.length ? "probability of each class" : "prediction, per unit of any exposure,";
  const which = drawn.length < columns.length ? ` These are the ${drawn.length} largest of ${count(columns.length)}; the table of columns has the rest.` : "";
  const element = section("Effects", `The mean ${what} with one column set to each of its values.${which}`);
  if (classes.length > 2) {
    const legend = add(element, "p");
    classes.slice(0, PALETTE.length).forEach((name, k) => { add(legend, "span", `● ${name}  `).style.color = PALETTE[k]; });
  }
  const all = known(drawn.flatMap((column) => column.effect.flatMap((point) => point.effects)));
  const strip = row(element);
  for (const column of drawn) effectChart(strip, column, classes, [all[0], all.at(-1)]);
}

function showContributions(columns) {
  const largest = [...columns].sort(bySize).slice(0, DRAWN_CONTRIBUTIONS);
  const element = section("Largest contributions", "How far each column moves the raw score of a typical row: the mean size of its Shapley value.");
  chart(card(row(element), "Mean contribution"), 50 + 22 * largest.length, {
    grid: { top: 8, bottom: 8, right: 56 },
    tooltip: tooltip(({ dataIndex, value }) => [largest[dataIndex].name, number(value)]),
    xAxis: axis(""),
    yAxis: categories("", largest.map(({ name }) => clip(name, 32)), { inverse: true, axisLabel: { interval: 0 } }),
    series: {
      type: "bar",
      data: largest.map(({ contribution }) => contribution),
      label: { show: true, position: "right", formatter: ({ value }) => number(value, 3) },
    },
  });
}

function showDrift(drift) {
  const element = section("Drift", `The new rows against the training rows. PSI is net of chance: over ${SMALL_PSI} is a small change, and over ${LARGE_PSI} a large one.`);
  const sorted = [...drift].sort((a, b) => b.psi - a.psi || b.rawPsi - a.rawPsi);
  const changed = sorted.filter(({ psi }) => psi > LARGE_PSI).map(({ name }) => name);
  if (changed.length) add(element, "p", `Large changes: ${changed.slice(0, 20).join(", ")}${changed.length > 20 ? ", …" : "."}`, "note");
  const layout = [
    ["Column", (column) => column.name],
    ["PSI", (column) => number(column.psi, 3), "number"],
    ["Missing", (column) => share(column.missing), "number"],
    ["Missing in training", (column) => share(column.trainingMissing), "number"],
    ["Unseen categories", (column) => share(column.unseen), "number"],
    ["Out of range", (column) => share(column.outOfRange), "number"],
  ];
  table(card(row(element)), layout, sorted);
}

function showSignature() {
  const strip = add(section("Approval"), "div", "", "row signature");
  for (const field of ["Name", "Date", "Signature"]) add(strip, "div", field);
}
