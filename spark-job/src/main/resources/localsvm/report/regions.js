// The map of the regions, and the spread of their sizes and tuned settings.

const readRegion = ([id, rows, x, y, gamma, lambda, loss, converged, rule]) =>
  ({ id, rows, x, y, gamma, lambda, loss, converged, rule });

function describeRegion(region) {
  return [
    `Region ${region.id}: ${count(region.rows)} rows`,
    `validation loss ${number(region.loss)}`,
    `γ ${number(region.gamma)}, λ ${number(region.lambda)}`,
    region.converged ? null : "did not converge",
    region.rule,
  ].filter(Boolean);
}

function regionMap(parent, regions) {
  const lead = "One dot per region, sized by its rows; near dots hold similar rows. Hold Ctrl and scroll to zoom.";
  const losses = known(regions.map((region) => region.loss));
  // One wild region must not wash out the colours of all the others.
  const [low, high] = losses.length ? [quantile(losses, 0.02), quantile(losses, 0.98)] : [0, 0];
  const mostRows = regions.reduce((most, region) => Math.max(most, region.rows), 1);
  const diameter = Math.max(4, Math.min(36, 260 / Math.sqrt(regions.length)));
  const dots = (subset) => ({
    type: "scatter",
    progressive: 0,
    symbolSize: (value) => Math.max(3, diameter * Math.sqrt(value[3].rows / mostRows)),
    itemStyle: { color: GREY, opacity: 0.9, borderColor: "#52606d", borderWidth: diameter > 8 ? 0.5 : 0 },
    // The worst are drawn last, on top.
    data: subset
      .sort((a, b) => a.loss - b.loss)
      .map((region) => ({
        value: [region.x ?? 0, region.y ?? 0, region.loss, region],
        symbol: region.converged ? "circle" : "triangle",
      })),
  });
  const hidden = {
    show: false,
    min: ({ min, max }) => min - 0.06 * (max - min || 1),
    max: ({ min, max }) => max + 0.06 * (max - min || 1),
  };
  const zoom = { type: "inside", filterMode: "none" };
  chart(card(parent, "Map, coloured by validation loss", lead, "wide"), 410, {
    grid: { left: 8, right: 8, top: 8, bottom: 40, containLabel: false },
    tooltip: tooltip(({ value }) => describeRegion(value[3])),
    xAxis: hidden,
    yAxis: hidden,
    dataZoom: [{ ...zoom, xAxisIndex: 0 }, { ...zoom, yAxisIndex: 0 }],
    visualMap: {
      show: high > low,
      seriesIndex: 0,
      dimension: 2,
      min: low,
      max: high > low ? high : low + 1,
      orient: "horizontal",
      left: "center",
      itemWidth: 12,
      itemHeight: 180,
      hoverLink: false,
      text: [`${number(high, 3)} worse`, `better ${number(low, 3)}`],
      inRange: { color: ["#3b7fc4", "#9cc7df", "#f6dc8c", "#ee8b48", "#b71f2e"] },
    },
    series: [
      dots(regions.filter((region) => region.loss !== null)),
      dots(regions.filter((region) => region.loss === null)),
    ],
  });
}

function hardestRegions(parent, regions) {
  const columns = [
    ["Region", (region) => (region.rule ? `${region.id}: ${clip(region.rule, 60)}` : region.id)],
    ["Rows", (region) => count(region.rows), "number"],
    ["γ", (region) => number(region.gamma, 3), "number"],
    ["λ", (region) => number(region.lambda, 3), "number"],
    ["Loss", (region) => number(region.loss, 3), "number"],
  ];
  const hardest = [...regions].sort((a, b) => b.loss - a.loss).slice(0, 50);
  table(card(parent, "Hardest regions", "By loss on held-out rows."), columns, hardest);
}

function spread(parent, title, name, values, log) {
  const sorted = known(values);
  if (!sorted.length) return;
  const [least, median, most] = [0, 0.5, 1].map((level) => number(quantile(sorted, level), 3));
  const lead = least === most ? `${median} everywhere.` : `Median ${median}, from ${least} to ${most}.`;
  histogram(card(parent, title, lead), 190, sorted, { name, unit: "regions", log });
}

function showRegions(regions) {
  const element = section("Regions", "Each region has its own local machine, tuned on its own rows.");
  const unsolved = regions.filter((region) => !region.converged);
  if (unsolved.length) {
    const ids = unsolved.slice(0, 10).map((region) => region.id).join(", ") + (unsolved.length > 10 ? ", …" : "");
    const share = `${count(unsolved.length)} of ${count(regions.length)} regions`;
    add(element, "p", `${share} did not converge (triangles on the map): ${ids}. Raise --max-iter or --tol.`, "note");
  }
  const top = row(element);
  regionMap(top, regions);
  hardestRegions(top, regions);
  const spreads = row(element);
  spread(spreads, "Size", "rows", regions.map((region) => region.rows), false);
  spread(spreads, "Kernel γ", "γ (larger is more local)", regions.map((region) => region.gamma), true);
  spread(spreads, "Regularization λ", "λ (larger is more robust)", regions.map((region) => region.lambda), true);
}
