// Building blocks. Names come from users' data, so text enters the page only as text nodes, never as HTML.

const BLUE = "#2563a8";
const GREY = "#7b8794";
const PALETTE = [BLUE, "#d9730d", "#2f8f6b", "#c2415d", "#7c5cbf", "#8a6d3b", "#2aa5c4", GREY];
const charts = [];

function add(parent, tag, text = "", className = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  if (className) element.className = className;
  return element;
}

function number(value, digits = 4) {
  if (value === null) return "–";
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-3 || size >= 1e7)) {
    return Number(value.toPrecision(Math.min(digits, 3))).toExponential().replace("e+", "e");
  }
  return size >= 1000 ? count(Math.round(value)) : String(Number(value.toPrecision(digits)));
}

const count = (value) => value.toLocaleString("en-US");
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const known = (values) => values.filter((value) => value !== null).sort((a, b) => a - b);
const quantile = (sorted, level) => sorted[Math.round(level * (sorted.length - 1))];

// Long names often differ only at their ends, so the middle goes.
function clip(text, length) {
  const letters = [...text];
  const tail = Math.floor(length / 3);
  return letters.length > length ? [...letters.slice(0, length - tail - 1), "…", ...letters.slice(-tail)].join("") : text;
}

function section(title, lead) {
  const element = add(document.querySelector("main"), "section");
  add(element, "h2", title);
  if (lead) add(element, "p", lead);
  return element;
}

const row = (parent) => add(parent, "div", "", "row");

function card(parent, title, lead, size = "") {
  const element = add(parent, "div", "", `card ${size}`);
  if (title) add(element, "h3", title);
  if (lead) add(element, "p", lead);
  return element;
}

function tiles(parent, pairs) {
  const strip = row(parent);
  for (const [name, value] of pairs) add(add(strip, "div", name, "tile"), "b", value);
}

// A column is [heading, cell text of an item, class name].
function table(parent, columns, items) {
  const element = add(add(parent, "div", "", "scroll"), "table");
  const head = add(add(element, "thead"), "tr");
  for (const [heading, , style] of columns) add(head, "th", heading, style);
  for (const item of items) {
    const line = add(element, "tr");
    for (const [, cell, style] of columns) add(line, "td", cell(item), style);
  }
}

// ECharts would parse a string as HTML, so it gets an element.
function tooltip(lines) {
  return {
    confine: true,
    formatter: (point) => add(document.createDocumentFragment(), "div", lines(point).join("\n"), "tip"),
  };
}

function axis(name, more = {}) {
  return {
    name,
    nameLocation: "middle",
    nameGap: 28,
    axisLine: { onZero: false },
    axisTick: { show: false },
    splitLine: { lineStyle: { color: "#eef0f3" } },
    axisLabel: { hideOverlap: true, formatter: (value) => number(value, 6) },
    ...more,
  };
}

// Above the axis, where wide labels cannot run into the name.
const upright = (name, more = {}) =>
  axis(name, { nameLocation: "end", nameGap: 12, nameTextStyle: { align: "left" }, ...more });

const categories = (name, data, more = {}) =>
  axis(name, { type: "category", data, axisLabel: { hideOverlap: true }, splitLine: { show: false }, ...more });

const guide = (data) => ({
  silent: true,
  symbol: "none",
  label: { show: false },
  lineStyle: { color: "#52606d", type: "dashed" },
  data,
});

// Drawing waits until every card is in place, because their widths depend on each other.
function chart(parent, height, option) {
  const element = add(parent, "div", "", "chart");
  element.style.height = `${height}px`;
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", parent.firstChild.textContent);
  charts.push([element, option]);
}

function drawCharts() {
  const grid = { left: 8, right: 20, top: 32, bottom: 28, containLabel: true };
  for (const [element, option] of charts) {
    const instance = echarts.init(element);
    instance.setOption({ animation: false, color: PALETTE, ...option, grid: { ...grid, ...option.grid } });
    // A chart that zooms would otherwise swallow the wheel and stop the page from scrolling.
    element.addEventListener("wheel", (event) => event.ctrlKey || event.stopPropagation(), true);
    new ResizeObserver(() => instance.resize()).observe(element);
    // A page is laid out anew for paper, and no observer runs before it is printed.
    matchMedia("print").addEventListener("change", () => instance.resize());
  }
}

// Bars over sorted values, from `low` to `high`. The end bars also take whatever lies beyond them.
function histogram(parent, height, sorted, { name, unit, log = false, low = sorted[0], high = sorted.at(-1) }) {
  const [forward, back] = log && low > 0 ? [Math.log, Math.exp] : [(value) => value, (value) => value];
  const distinct = [...new Set(sorted)];
  let bars;
  // Values from a tuning grid get a bar each.
  if (distinct.length <= Math.min(12, Math.max(1, sorted.length / 2))) {
    const digits = new Set(distinct.map((value) => number(value, 3))).size < distinct.length ? 6 : 3;
    bars = distinct.map((value) => ({
      label: number(value, digits),
      range: number(value, digits),
      size: sorted.lastIndexOf(value) - sorted.indexOf(value) + 1,
    }));
  } else {
    if (low === high) [low, high] = [sorted[0], sorted.at(-1)];
    const bins = Math.min(31, Math.max(8, Math.ceil(Math.sqrt(sorted.length))));
    const step = (forward(high) - forward(low)) / bins;
    const at = (position) => back(forward(low) + position * step);
    bars = Array.from({ length: bins }, (_, i) => ({
      label: number(at(i + 0.5), 2),
      range: `${number(i === 0 ? sorted[0] : at(i))} to ${number(i === bins - 1 ? sorted.at(-1) : at(i + 1))}`,
      size: 0,
    }));
    for (const value of sorted) {
      bars[Math.max(0, Math.min(bins - 1, Math.floor((forward(value) - forward(low)) / step)))].size++;
    }
  }
  chart(parent, height, {
    tooltip: tooltip(({ dataIndex }) => [bars[dataIndex].range, `${unit}: ${count(bars[dataIndex].size)}`]),
    xAxis: categories(name, bars.map((bar) => bar.label)),
    yAxis: upright(unit, { minInterval: 1, splitNumber: 4 }),
    series: { type: "bar", barCategoryGap: "8%", barMaxWidth: 48, data: bars.map((bar) => bar.size) },
  });
}
