// Search, filters and keyboard movement in the matrix.
const table = document.getElementById("matrix");
const filters = document.getElementById("filters");
const rows = [...table.querySelectorAll("tr[data-op]")].map((row) => {
  const entries = columns.flatMap((column, index) => {
    const cell = column.byOp.get(row.dataset.op);
    if (!cell) return [];
    const button = row.cells[index + 1].firstElementChild;
    fill(button, opens(column, cell), []);
    if (cell.worst_error !== null) button.style.setProperty("--error", width(cell.worst_error));
    const faults = [...cell.failures, ...cell.known].map(({ id, kind, message }) => `${id} ${kind} ${message}`);
    return [{ index, button, state: cell.state, text: [cell.op, cell.family, ...faults].join(" ").toLowerCase() }];
  });
  return { row, entries, family: [...table.tBodies].indexOf(row.parentNode) };
});
const hiddenColumns = document.head.appendChild(html("style", {}));
let grid = [];
let tabStop;

// The matrix is one stop for Tab; the arrow keys move inside it.
function setTabStop(button) {
  if (tabStop) tabStop.tabIndex = -1;
  tabStop = button;
  if (button) button.tabIndex = 0;
}

function applyFilters() {
  const form = new FormData(filters);
  const words = form.get("search").toLowerCase().split(/\s+/);
  const wanted = form.getAll("state");
  const chosen = (name, index) => ["", String(index)].includes(form.get(name));
  const matches = ({ state, text }) => (!wanted.length || wanted.includes(state)) && words.every((word) => text.includes(word));
  grid = [];
  for (const { row, entries, family } of rows) {
    const visible = entries.filter(({ index }) => chosen("backend", index));
    row.hidden = !(chosen("family", family) && visible.some(matches));
    if (!row.hidden) grid.push(visible);
  }
  for (const body of table.tBodies) body.hidden = !body.querySelector("tr[data-op]:not([hidden])");
  const backend = form.get("backend");
  hiddenColumns.textContent = backend && `#matrix tr > :not(:first-child, :nth-child(${+backend + 2})) { display: none }`;
  document.getElementById("shown").textContent = `${grid.length} of ${rows.length}`;
  setTabStop(grid[0]?.[0].button);
}

table.addEventListener("focusin", ({ target }) => setTabStop(target));
table.addEventListener("keydown", (event) => {
  const y = grid.findIndex((entries) => entries.some(({ button }) => button === event.target));
  if (y < 0 || event.altKey || event.metaKey) return;
  const x = grid[y].findIndex(({ button }) => button === event.target);
  const inColumn = (lines) => lines.flat().find(({ index }) => index === grid[y][x].index);
  const moves = {
    ArrowLeft: () => grid[y][x - 1],
    ArrowRight: () => grid[y][x + 1],
    ArrowUp: () => inColumn(grid.slice(0, y).reverse()),
    ArrowDown: () => inColumn(grid.slice(y + 1)),
    Home: () => inColumn(grid),
    End: () => inColumn(grid.toReversed()),
  };
  if (!moves[event.key]) return;
  event.preventDefault();
  moves[event.key]()?.button.focus();
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || dialog.open || event.target === filters.elements.search) return;
  event.preventDefault();
  filters.elements.search.focus();
});
filters.addEventListener("input", applyFilters);
filters.addEventListener("submit", (event) => event.preventDefault());
addEventListener("pageshow", applyFilters);
applyFilters();
