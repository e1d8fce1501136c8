// A report, as the contents of a sheet.

/** @import { Note, Report, Row } from "./protocol.js" */
import { make } from "./dom.js";
import { copy } from "./notices.js";

/** So many warnings show above the table. The other notes are a click away. */
const WARNINGS_SHOWN = 2;
/** A table with more rows than this has a filter. */
const SHORT_TABLE = 12;
/** A cell with more letters than this may wrap. */
const LONG_CELL = 24;

/**
 * With the very text that its button copies.
 * @param {Report} report
 * @returns {Node[]}
 */
export function ofVerification(report) {
  return [lead(report, []), ...ofNotes(report.notes), make("pre", {}, report.text)];
}

/**
 * @param {Report} report
 * @param {{goTo: (row: number) => void, download: (index: number) => void}} actions
 * @returns {Node[]}
 */
export function ofReport(report, { goTo, download }) {
  const downloads = report.downloads.map(({ label, name }, index) => {
    return make("button", { className: "primary download", title: `Download ${name}`, onclick: () => download(index) }, label);
  });
  const rows = report.rows.map((row, index) => ofRow(report, row, () => goTo(index)));
  const filter = rows.length > SHORT_TABLE ? [filterOf(rows)] : [];
  const heads = report.columns.map(({ name, is_number }) => make("th", { scope: "col", className: is_number ? "number" : "" }, name));
  const head = make("thead", {}, make("tr", {}, make("th", { ariaLabel: "Go there" }), ...heads));
  const table = rows.length > 0 ? [make("table", { ariaLabel: report.title }, head, make("tbody", {}, ...rows))] : [];
  return [lead(report, [...filter, ...downloads]), ...ofNotes(report.notes), ...table];
}

/**
 * @param {Report} report
 * @param {Node[]} controls
 */
function lead({ summary, tone, text }, controls) {
  const lines = summary.map((line, index) => make("p", { className: index === 0 ? tone : "quiet" }, line));
  const copier = text ? [make("button", { onclick: () => copy(text, "The report") }, "Copy the report")] : [];
  return make("div", { className: "lead" }, make("div", { role: "status" }, ...lines), ...controls, ...copier);
}

/**
 * @param {Note[]} notes
 * @returns {Node[]}
 */
function ofNotes(notes) {
  const list = (/** @type {Note[]} */ some) => make("ul", {}, ...some.map((it) => make("li", { className: it.tone }, it.text)));
  const shown = notes.length === 1 ? notes : notes.filter((note) => note.tone !== "plain").slice(0, WARNINGS_SHOWN);
  const rest = notes.filter((note) => !shown.includes(note));
  const title = `${rest.length} ${shown.length > 0 ? "more " : ""}${rest.length === 1 ? "note" : "notes"}`;
  return [
    ...(shown.length > 0 ? [list(shown)] : []),
    ...(rest.length > 0 ? [make("details", {}, make("summary", {}, title), list(rest))] : []),
  ];
}

/**
 * @param {Report} report
 * @param {Row} row
 * @param {() => void} goTo
 */
function ofRow({ columns }, { cells, tone, has_place }, goTo) {
  const go = has_place ? [make("button", { ariaLabel: `Go to ${cells.slice(0, 2).join(" ")}` }, "Go")] : [];
  const row = make("tr", { className: tone }, make("td", { className: "go" }, ...go));
  row.append(...cells.map((text, column) => {
    return make("td", { className: columns[column].is_number ? "number" : text.length > LONG_CELL ? "long" : "" }, text);
  }));
  if (has_place) {
    row.onclick = () => {
      row.parentElement?.querySelector("[aria-current]")?.removeAttribute("aria-current");
      row.ariaCurrent = "true";
      goTo();
    };
  }
  return row;
}

/** @param {HTMLTableRowElement[]} rows */
function filterOf(rows) {
  const filter = make("input", { type: "search", placeholder: "Filter the rows", ariaLabel: "Filter the rows" });
  filter.oninput = () => {
    const wanted = filter.value.trim().toLowerCase();
    for (const row of rows) {
      row.hidden = ![...row.cells].slice(1).some((cell) => cell.textContent?.toLowerCase().includes(wanted));
    }
  };
  return filter;
}
