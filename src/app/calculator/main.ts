// The script of the calculator page: it sends the entries to the worker, and shows what comes back.
import { inBackground } from "./background.js";
import { type Answer, type Entries, type Part, type PartName, partTitles } from "./parts.js";

/** The bundle of worker.ts, which the build puts here. */
declare const WORKER_SOURCE: string;

const byId = <Element extends HTMLElement>(id: string) => document.getElementById(id) as Element;
const control = (name: string) => byId<HTMLInputElement | HTMLSelectElement>(name);
/** Read from the page, so that the bounds behind the fields' defaults are bundled only once, in the worker. */
const fields = Array.from(document.querySelectorAll<HTMLElement>("input, select"), ({ id, dataset }) => ({
  name: id,
  initial: dataset.initial,
}));
const partNames = Object.keys(partTitles) as PartName[];
const shown = new Map<PartName, Part>();

function showPart(name: PartName, part: Part) {
  // The markup comes from the renderer, which escapes every text.
  if (shown.get(name)?.html !== part.html) byId(`${name}-result`).innerHTML = part.html;
  shown.set(name, part);
  byId(`${name}-fault`).textContent = part.fault ? `No result: ${part.fault.message}` : "";
  byId(`${name}-copied`).textContent = "";
  byId<HTMLButtonElement>(`${name}-copy`).disabled = !part.latex;
}

function show(answer: Answer | string) {
  for (const name of partNames) {
    showPart(name, typeof answer === "string" ? { html: "", latex: "", fault: { message: answer } } : answer[name]);
  }
  for (const { name } of fields) {
    const fault = [...shown.values()].find(({ fault }) => fault?.field === name)?.fault;
    byId(`${name}-error`).textContent = fault?.message ?? "";
    control(name).setAttribute("aria-invalid", String(fault !== undefined));
    if (fault) unfold(name);
  }
  byId("results").setAttribute("aria-busy", "false");
}

function unfold(name: string) {
  control(name).closest("details")?.setAttribute("open", "");
}

const ask = inBackground(WORKER_SOURCE, show);

function update(): Entries {
  const entries = Object.fromEntries(fields.map(({ name }) => [name, control(name).value]));
  byId("results").setAttribute("aria-busy", "true");
  ask(entries);
  return entries;
}

/** After the #, which a browser never sends to a server. */
function keepInUrl(entries: Entries) {
  const kept = fields.filter(({ name, initial }) => initial !== undefined || entries[name] !== "");
  history.replaceState(null, "", `#${new URLSearchParams(kept.map(({ name }) => [name, entries[name]]))}`);
}

function readUrl() {
  const given = new URLSearchParams(location.hash.slice(1));
  for (const { name, initial = "" } of fields) {
    control(name).value = given.get(name) ?? initial;
    if (control(name).value !== initial) unfold(name);
  }
  update();
}

/** Some browsers offer the clipboard's own interface only to pages served over HTTPS. */
async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const supply = (event: ClipboardEvent) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", supply);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", supply);
    return copied;
  }
}

for (const name of partNames) {
  byId(`${name}-copy`).addEventListener("click", async () => {
    // While the worker is busy, what is on show belongs to older entries.
    const stale = byId("results").getAttribute("aria-busy") === "true";
    const status = byId(`${name}-copied`);
    if (stale) status.textContent = "Still working.";
    else status.textContent = (await copy(shown.get(name)?.latex ?? "")) ? "Copied." : "The browser would not copy.";
  });
}
addEventListener("input", () => keepInUrl(update()));
addEventListener("hashchange", readUrl);
readUrl();
