// Runs before the report's own scripts, and writes what became of the page into the top document.
(() => {
  const errors = [];
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("securitypolicyviolation", (event) => errors.push(`requested ${event.blockedURI}`));

  const painted = (canvas) =>
    canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some((value) => value !== 0);

  function hover(element) {
    const instance = echarts.getInstanceByDom(element);
    instance.dispatchAction({ type: "showTip", seriesIndex: 0, dataIndex: 0 });
    const text = element.querySelector(".tip")?.textContent ?? "";
    instance.dispatchAction({ type: "hideTip" });
    return text;
  }

  addEventListener("load", () => {
    const drawn = [...document.querySelectorAll(".chart")].filter((chart) => painted(chart.querySelector("canvas")));
    const tips = drawn.map(hover);
    const findings = {
      errors,
      charts: drawn.map((chart) => chart.getAttribute("aria-label")),
      tips,
      text: document.querySelector("main").textContent,
      injected: document.querySelectorAll("[data-injected]").length,
      overflows: document.documentElement.scrollWidth > innerWidth,
    };
    top.document.body.setAttribute("data-findings", encodeURIComponent(JSON.stringify(findings)));
  });
})();
