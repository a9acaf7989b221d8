// The script of the calculator page: it sends the entries to the worker, and shows what comes back.
import { inBackground } from "./background.js";
import { type Answer, type JobName, type Part, type PartName, partsOfJob, partTitles } from "./parts.js";

/** The bundle of worker.ts, which the build puts here. */
declare const WORKER_SOURCE: string;

const byId = <Element extends HTMLElement>(id: string) => document.getElementById(id) as Element;
type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** Read from the page, so that the bounds behind the fields' defaults are bundled only once, in the worker. */
const controlsIn = (id: string) => Array.from(byId(id).querySelectorAll<Control>("input, select, textarea"));
const paperControls = controlsIn("results");
const theoremControls = controlsIn("own-theorem");
const controls = [...paperControls, ...theoremControls];
const initialOf = (control: Control) =>
  control instanceof HTMLTextAreaElement ? control.defaultValue : (control.dataset.initial ?? "");

// A page opened from a file may start a worker only from a blob.
const workerUrl = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
const partNames = Object.keys(partTitles) as PartName[];
const shown = new Map<PartName, Part>();

function showPart(name: PartName, part: Part) {
  // The markup comes from the renderer, which escapes every text.
  if (shown.get(name)?.html !== part.html) byId(`${name}-result`).innerHTML = part.html;
  if (shown.get(name)?.folded !== part.folded) byId(`${name}-folded`).innerHTML = part.folded ?? "";
  shown.set(name, part);
  byId(`${name}-fault`).textContent = part.fault ? `No result: ${part.fault.message}` : "";
  byId(`${name}-copied`).textContent = "";
  byId<HTMLButtonElement>(`${name}-copy`).disabled = !part.latex;
}

function showFaults() {
  for (const control of controls) {
    const fault = [...shown.values()].find(({ fault }) => fault?.field === control.id)?.fault;
    byId(`${control.id}-error`).textContent = fault?.message ?? "";
    control.setAttribute("aria-invalid", String(fault !== undefined));
    if (fault) unfold(control);
  }
}

function unfold(control: Control) {
  control.closest("details")?.setAttribute("open", "");
}

/** Returns the function that brings a job's parts, which lie in `region`, up to date with the controls that it reads. */
function updater(job: JobName, region: HTMLElement, read: readonly Control[]): () => void {
  const ask = inBackground(workerUrl, (answer: Answer | string) => {
    for (const name of partsOfJob[job]) {
      showPart(
        name,
        typeof answer === "string" ? { html: "", latex: "", fault: { message: answer } } : (answer[name] as Part),
      );
    }
    showFaults();
    region.setAttribute("aria-busy", "false");
  });
  let asked: string | undefined;
  return () => {
    const entries = Object.fromEntries(read.map(({ id, value }) => [id, value]));
    if (JSON.stringify(entries) === asked) return;
    asked = JSON.stringify(entries);
    region.setAttribute("aria-busy", "true");
    ask({ job, entries });
  };
}

const updaters = [updater("papers", byId("results"), paperControls)];

function update() {
  for (const updateJob of updaters) updateJob();
}

/** The theorem's workers start only when it comes into view, so that they cost the other parts nothing. */
const watcher = new IntersectionObserver((sightings) => {
  if (!sightings.some(({ isIntersecting }) => isIntersecting)) return;
  watcher.disconnect();
  updaters.push(
    updater("numbers", byId("numbers"), theoremControls),
    updater("proofs", byId("proofs"), [byId("theorem")]),
  );
  update();
});

/** After the #, which a browser never sends to a server. The example theorem is long, so it is left out until it is changed. */
function keepInUrl() {
  const isChanged = (control: Control) => control.value !== initialOf(control);
  const kept = [
    ...paperControls.filter((control) => initialOf(control) !== "" || isChanged(control)),
    ...(theoremControls.some(isChanged) ? theoremControls : []),
  ];
  history.replaceState(null, "", `#${new URLSearchParams(kept.map(({ id, value }) => [id, value]))}`);
}

function readUrl() {
  const given = new URLSearchParams(location.hash.slice(1));
  for (const control of controls) {
    control.value = given.get(control.id) ?? initialOf(control);
    if (control.value !== initialOf(control)) unfold(control);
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
    const stale = byId(`${name}-result`).closest('[aria-busy="true"]') !== null;
    const status = byId(`${name}-copied`);
    if (stale) status.textContent = "Still working.";
    else status.textContent = (await copy(shown.get(name)?.latex ?? "")) ? "Copied." : "The browser would not copy.";
  });
}
byId("to-theorem").addEventListener("click", () => {
  byId("own-theorem").scrollIntoView();
  byId("theorem").focus({ preventScroll: true });
});
addEventListener("input", () => {
  update();
  keepInUrl();
});
addEventListener("hashchange", readUrl);
readUrl();
watcher.observe(byId("own-theorem"));
