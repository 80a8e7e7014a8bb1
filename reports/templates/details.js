// The panel behind a cell.
const dialog = document.getElementById("details");

function terms(pairs, attributes = {}) {
  const rows = pairs.filter(([, value]) => value).map(([term, value]) => [html("dt", {}, term), html("dd", {}, value)]);
  return rows.length && html("dl", attributes, rows);
}

const part = (title, body) => body && [html("h3", {}, title), body];

function counts(byName, broken = new Set()) {
  const most = Math.max(1, ...Object.values(byName));
  const rows = Object.entries(byName).map(([name, count]) => [
    broken.has(name) ? badge("fail", name) : html("span", {}, name),
    bar(count / most),
    html("span", { class: "dim" }, number(count)),
  ]);
  return rows.length && html("div", { class: "counts" }, rows);
}

function copyable(command) {
  const code = html("span", {}, command);
  const button = html("button", { type: "button" }, "Copy");
  button.onclick = () => {
    getSelection().selectAllChildren(code);
    navigator.clipboard?.writeText(command).then(() => (button.textContent = "Copied"), () => {});
  };
  return html("span", { class: "apart" }, code, button);
}

function failureCard(failure, state) {
  const fields = [
    ["kind", failure.kind],
    ["spec", failure.spec],
    ["ours", failure.ours],
    ["call", failure.calls.join("\n")],
    ["want", failure.want],
    ["got", failure.got],
    ["note", failure.notes.join("\n")],
    ["known", failure.known],
    ["condition", failure.condition],
    ["rerun", failure.rerun && copyable(failure.rerun)],
  ];
  const script = html("pre", { tabindex: 0 }, failure.script.join("\n"));
  return html(
    "article",
    {},
    html("p", {}, badge(state, failure.id), " ", failure.message),
    terms(fields, { class: "code" }),
    failure.script.length && html("details", {}, html("summary", {}, "Reproducer"), script),
  );
}

function pastRuns(history) {
  const rows = history.toReversed().map(([date, state, error]) => [
    html("span", {}, date || "undated", " ", badge(state)),
    error === null ? html("span", {}) : bar(error),
    html("span", { class: "dim" }, error !== null && percent(error)),
  ]);
  return rows.length && html("div", { class: "counts" }, rows);
}

function showDetails(column, cell) {
  const { checks, signatures, pairs, ...inputs } = cell.coverage;
  const broken = new Set(cell.failures.map(({ id }) => id.slice(cell.op.length + 1)));
  const title = html("h2", { id: "details-title" }, cell.op, " ", badge(cell.state));
  const close = html("form", { method: "dialog" }, html("button", {}, "Close"));
  const facts = [
    ["Backend", column.label],
    ["Device", column.device],
    ["Run", [cell.date && `${cell.date} UTC`, !cell.complete && "incomplete"].filter(Boolean).join(", ")],
    ["Failing since", cell.since && `${cell.since} UTC`],
    ["Cases", `${number(cell.cases)} checked, ${number(cell.unsupported)} declined, ${cell.seconds.toFixed(1)} s`],
    ["Reason", cell.reason],
    ["Signatures", signatures > 0 && number(signatures)],
    ["Pairs of choices", pairs?.[1] > 0 && `${number(pairs[0])} of ${number(pairs[1])}`],
    ["Excluded", cell.excluded.join("\n")],
    ["Relaxed", cell.relaxed.join("\n")],
    ["Worst error", cell.worst_error !== null && [cell.worst_error < UNBOUNDED ? `${percent(cell.worst_error)} of its bound` : "unbounded", bar(cell.worst_error)]],
  ];
  const body = html(
    "div",
    {},
    html("div", { class: "apart" }, title, close),
    terms(facts),
    cell.failures.map((failure) => failureCard(failure, "fail")),
    cell.known.map((failure) => failureCard(failure, "known")),
    part("Baseline entries", terms(cell.entries)),
    part("Not run", terms(Object.entries(cell.not_run))),
    part("Declined", counts(cell.declined)),
    part("History", pastRuns(cell.history)),
    part("Clauses and checks", counts(checks, broken)),
    Object.entries(inputs).map(([name, byName]) => part(`Coverage of ${name}`, counts(byName))),
  );
  dialog.replaceChildren(body);
  dialog.showModal();
}

document.addEventListener("click", ({ target }) => {
  const { column, op } = target.closest("[data-column]")?.dataset ?? {};
  if (column) showDetails(columns[column], columns[column].byOp.get(op));
  else if (target === dialog) dialog.close();
});
