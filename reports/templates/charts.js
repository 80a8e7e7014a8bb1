// The accuracy plot and the trend.
function accuracyStrip(column, cells) {
  const dots = cells.map((cell, index) =>
    svg(
      "circle",
      { cx: width(cell.worst_error), cy: 8 + ((index * 7) % 15), r: 3.5, ...opens(column, cell) },
      svg("title", {}, `${cell.op}: ${percent(cell.worst_error)}`),
    ),
  );
  const grid = [0, 0.25, 0.5, 0.75, 1].map((share) =>
    svg("line", { x1: width(share), x2: width(share), y2: 30, class: share === 1 ? "bound" : "" }),
  );
  const worst = cells.reduce((a, b) => (b.worst_error > a.worst_error ? b : a));
  return [
    html("span", {}, column.label),
    svg("svg", { height: 30, role: "img", "aria-label": `Worst errors of ${cells.length} operators` }, grid, dots),
    html("button", { class: "link", ...opens(column, worst) }, `${percent(worst.worst_error)} ${worst.op}`),
  ];
}

function drawAccuracy(section) {
  const strips = columns.flatMap((column) => {
    const cells = column.cells.filter((cell) => cell.worst_error !== null);
    return cells.length ? accuracyStrip(column, cells) : [];
  });
  const ticks = [0, 0.25, 0.5, 0.75, 1].map((share) => svg("text", { x: width(share), y: 14 }, percent(share)));
  section.hidden = !strips.length;
  section.append(html("div", { class: "strips" }, strips, html("span", {}), svg("svg", { height: 18 }, ticks)));
}

function trendChart({ label, trend }) {
  const total = (point) => Object.values(point.states).reduce((a, b) => a + b, 0);
  const failing = (point) => point.states.fail ?? 0;
  const scale = 80 / Math.max(1, ...trend.map(total));
  const step = 100 / trend.length;
  const bars = trend.map((point, index) => {
    const present = states.filter((state) => point.states[state]);
    let y = 96;
    const parts = present.map((state) => {
      const height = Math.max(point.states[state] * scale, state === "fail" ? 3 : 0);
      y -= height;
      return svg("rect", { class: state, x: `${(index + 0.08) * step}%`, width: `${0.84 * step}%`, y, height });
    });
    const counts = present.map((state) => `${point.states[state]} ${state}`).join(", ");
    const count = trend.length <= 20 && failing(point) && String(failing(point));
    const above = count && svg("text", { x: `${(index + 0.5) * step}%`, y: y - 4 }, count);
    return svg("g", {}, svg("title", {}, `${point.date}: ${counts}`), parts, above);
  });
  const summary = `${failing(trend[0])} → ${failing(trend.at(-1))} failing`;
  return html(
    "figure",
    {},
    html("figcaption", { class: "apart" }, html("b", {}, label), html("span", { class: "dim" }, summary)),
    svg("svg", { height: 98, role: "img", "aria-label": `${summary} over ${trend.length} runs` }, bars),
    html("small", { class: "apart dim" }, [trend[0], trend.at(-1)].map(({ date }) => html("span", {}, date))),
  );
}

function drawTrend(section) {
  const charts = columns.filter((column) => column.trend.length > 1).map(trendChart);
  section.hidden = !charts.length;
  section.append(
    html("div", { class: "cards" }, charts),
    html("p", { class: "dim hint" }, "Failures are at the foot of each bar, and their number is above it."),
  );
}

drawAccuracy(document.getElementById("accuracy"));
drawTrend(document.getElementById("trend"));
