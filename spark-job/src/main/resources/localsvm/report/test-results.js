// The charts of test data.

const UNIT_RANGE = { min: 0, max: 1 };
const DIAGONAL = guide([[{ coord: [0, 0] }, { coord: [1, 1] }]]);

function confusionMatrix(parent, { names, counts }) {
  const totals = counts.map((line) => line.reduce((sum, value) => sum + value, 0));
  const cells = counts.flatMap((line, label) =>
    line.map((rows, predicted) => {
      const share = rows / (totals[label] || 1);
      return { value: [predicted, label, rows, share], label: { color: share > 0.7 ? "#fff" : "#1f2933" } };
    }),
  );
  const many = names.length > 5;
  const labels = { interval: 0, formatter: (_, index) => clip(names[index], 12) };
  const positions = names.map((_, index) => String(index));
  const rotate = names.length > 2 && names.some((name) => name.length > 3) ? 45 : 0;
  const lead = "Shaded by the share of the true class.";
  chart(card(parent, "Confusion matrix", lead, many ? "full" : ""), many ? 200 + 16 * names.length : 290, {
    tooltip: tooltip(({ value: [predicted, label, rows, share] }) => [
      `true: ${names[label]}`,
      `predicted: ${names[predicted]}`,
      `${count(rows)} rows, ${percent(share)} of the class`,
    ]),
    grid: { bottom: 8 },
    title: { text: "true ↓   predicted →", textStyle: { color: "#6e7079", fontSize: 12, fontWeight: "normal" } },
    xAxis: categories("", positions, { axisLabel: { ...labels, rotate } }),
    yAxis: categories("", positions, { inverse: true, axisLabel: labels }),
    visualMap: { show: false, dimension: 3, ...UNIT_RANGE, inRange: { color: ["#f4f8fc", BLUE] } },
    series: {
      type: "heatmap",
      progressive: 0,
      data: cells,
      itemStyle: { borderColor: "#fff", borderWidth: 1 },
      label: { show: true, fontSize: many ? 10 : 13, formatter: ({ value }) => (many && !value[2] ? "" : count(value[2])) },
    },
  });
}

function rocCurves(parent, curves, classes) {
  if (!curves.length) {
    card(parent, "ROC curve", "The test rows hold only one class, so there is no curve.");
    return;
  }
  const which = curves.length < classes.length ? `The ${curves.length} commonest classes, each` : "Each class";
  const lead = classes.length === 2
    ? `For class ${clip(curves[0].name, 30)}. The area under it is ${curves[0].area.toFixed(3)}.`
    : `${which} against the rest, with its area.`;
  chart(card(parent, "ROC curve", lead), 290, {
    legend: {
      show: classes.length > 2,
      orient: "vertical",
      right: 24,
      bottom: 54,
      icon: "roundRect",
      itemHeight: 10,
      itemWidth: 10,
      itemGap: 5,
      backgroundColor: "#fffd",
      formatter: (index) => `${clip(curves[index].name, 12)}  ${curves[index].area.toFixed(3)}`,
    },
    xAxis: axis("false positive rate", UNIT_RANGE),
    yAxis: upright("true positive rate", UNIT_RANGE),
    series: curves.map((curve, index) => ({
      type: "line",
      name: String(index),
      data: curve.points,
      showSymbol: false,
      markLine: index === 0 ? DIAGONAL : undefined,
    })),
  });
}

function calibrationCurve(parent, { bins, error }, classes) {
  const subject = classes.length === 2 ? `class ${clip(classes[1], 30)}` : "the predicted class";
  chart(card(parent, "Calibration", `For ${subject}. The mean gap to the diagonal is ${error.toFixed(3)}.`), 290, {
    tooltip: tooltip(({ dataIndex }) => {
      const { rows, stated, observed } = bins[dataIndex];
      return [`${count(rows)} rows`, `stated ${percent(stated)}, observed ${percent(observed)}`];
    }),
    xAxis: axis("stated probability", UNIT_RANGE),
    yAxis: upright("observed frequency", UNIT_RANGE),
    series: { type: "line", symbolSize: 7, data: bins.map((bin) => [bin.stated, bin.observed]), markLine: DIAGONAL },
  });
}

function residualPlots(parent, pairs) {
  chart(card(parent, "Residuals", "Label minus prediction, one dot a row whatever its weight. A trend is bias; a funnel is uneven noise."), 290, {
    xAxis: axis("prediction", { scale: true }),
    yAxis: upright("residual"),
    series: {
      type: "scatter",
      silent: true,
      progressive: 0,
      symbolSize: pairs.length > 2000 ? 3 : 5,
      itemStyle: { opacity: pairs.length > 2000 ? 0.3 : 0.6 },
      data: pairs,
      markLine: guide([{ yAxis: 0 }]),
    },
  });
  const sorted = known(pairs.map(([, residual]) => residual));
  const lead = `90% lie between ${number(quantile(sorted, 0.05), 3)} and ${number(quantile(sorted, 0.95), 3)}.`;
  histogram(card(parent, "Spread of the residuals", `${lead} The end bars include the tails.`), 290, sorted, {
    name: "residual",
    unit: "rows",
    low: quantile(sorted, 0.005),
    high: quantile(sorted, 0.995),
  });
}

function totalPlots(parent, { deciles, lorenz }) {
  const names = ["predicted", "actual"];
  chart(card(parent, "Actual against predicted", "Means by tenth of the rows, or of any exposure."), 290, {
    legend: { right: 8 },
    tooltip: tooltip(({ dataIndex }) => names.map((name, k) => `${name}: ${number(deciles[dataIndex][k])}`)),
    xAxis: categories("tenths, low to high prediction", deciles.map((_, index) => index + 1)),
    yAxis: upright("mean"),
    series: names.map((name, k) => ({ type: "bar", name, data: deciles.map((pair) => pair[k]) })),
  });
  if (!lorenz.length) return;
  const area = lorenz.slice(1).reduce((sum, [x, y], k) => sum + ((x - lorenz[k][0]) * (y + lorenz[k][1])) / 2, 0);
  const lead = `The further below the diagonal, the better the ranking. The Gini index is ${(1 - 2 * area).toFixed(3)}.`;
  chart(card(parent, "Lorenz curve", lead), 290, {
    xAxis: axis("share of rows or exposure, low to high prediction", UNIT_RANGE),
    yAxis: upright("share of the actual total", UNIT_RANGE),
    series: { type: "line", data: lorenz, showSymbol: false, markLine: DIAGONAL },
  });
}

function intervalCoverage(parent, { all, groups }, level) {
  const aim = level === undefined ? "" : `; the aim is ${percent(level)}`;
  const lead = `${percent(all.covered)} of the labels are inside${aim}. The mean width is ${number(all.width, 3)}.`;
  chart(card(parent, "Interval coverage", lead), 290, {
    tooltip: tooltip(({ dataIndex }) => {
      const { from, to, covered, width } = groups[dataIndex];
      return [`predictions ${number(from)} to ${number(to)}`, `${percent(covered)} inside, mean width ${number(width)}`];
    }),
    xAxis: categories("groups of rows, low to high prediction", groups.map((_, index) => index + 1)),
    yAxis: upright("labels inside", { ...UNIT_RANGE, axisLabel: { formatter: (share) => `${Math.round(100 * share)}%` } }),
    series: {
      type: "bar",
      itemStyle: { color: "#7fadd9" },
      data: groups.map((group) => group.covered),
      markLine: level === undefined ? undefined : guide([{ yAxis: level }]),
    },
  });
}

function showTestResults(test, classes) {
  const sampled = test.sampleRows > 0 && test.sampleRows < test.rows;
  const lead = `On ${count(test.rows)} rows.${sampled ? ` The charts use a sample of ${count(test.sampleRows)}${test.totals ? ", apart from those of totals" : ""}.` : ""}`;
  const element = section("Test results", lead);
  tiles(element, test.metrics.map(({ name, value }) => [name, number(value)]));
  const cards = row(element);
  if (test.confusion) {
    confusionMatrix(cards, test.confusion);
    rocCurves(cards, test.roc, classes);
    calibrationCurve(cards, test.calibration, classes);
  }
  if (test.residuals?.length) residualPlots(cards, test.residuals);
  if (test.totals) totalPlots(cards, test.totals);
  if (test.coverage) intervalCoverage(cards, test.coverage, test.intervalLevel);
}
