// The page's data, and element builders. A record's text only ever becomes text nodes.
const { states, columns } = JSON.parse(document.getElementById("data").textContent);
for (const column of columns) column.byOp = new Map(column.cells.map((cell) => [cell.op, cell]));

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const badge = (state, text = state) => html("span", { class: `s ${state}` }, text);
const number = (value) => value.toLocaleString("en");
const UNBOUNDED = 1e30;
function percent(share) {
  if (share >= UNBOUNDED) return "unbounded";
  return share < 10 ? `${+(100 * share).toFixed(1)}%` : `${share < 1e6 ? number(Math.round(share)) : share.toExponential(0)}×`;
}
const width = (share) => `${100 * Math.min(share, 1)}%`;
const bar = (share) => html("span", { class: "bar" }, html("i", { style: `width:${width(share)}` }));
const opens = (column, cell) => ({ "data-column": columns.indexOf(column), "data-op": cell.op });
