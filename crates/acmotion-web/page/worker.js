// A worker that runs the engine. It imports nothing by name, as it starts from a copy in memory.

/** @import { Calls, FromWorker, Picked } from "./protocol.js" */
/** @import * as Bindings from "acmotion" */

/** The page hears of a frame at most once in so many milliseconds. */
const STATUS_EVERY = 100;

/** @type {typeof Bindings} */
let wasm;
/** @type {WebAssembly.Memory} */
let memory;
/** @type {Bindings.Page} */
let page;
/** @type {OffscreenCanvas | undefined} */
let canvas;
/** @type {Map<number, Picked>} */
const files = new Map();
const reader = new FileReaderSync();
let size = { width: 0, height: 0, scale: 1 };
let [reads, lastStatus, lastHandle] = [0, 0, 0];
/** Why the engine cannot go on. After a panic its memory is in no known state. */
let crash = "";

/** @param {FromWorker} message */
const post = (message) => postMessage(message);

// What the engine calls: see src/page/host.rs.
const host = {
  /** @type {(handle: number, offset: number, buffer: Uint8Array) => void} */
  read(handle, offset, buffer) {
    const { path, file } = /** @type {Picked} */ (files.get(handle));
    reads += 1;
    try {
      const bytes = reader.readAsArrayBuffer(file.slice(offset, offset + buffer.length));
      if (bytes.byteLength !== buffer.length) throw new Error("a short read");
      buffer.set(new Uint8Array(bytes));
    } catch (error) {
      post({ kind: "unreadable", path });
      throw error;
    }
  },
  /** @type {(handle: number) => void} */
  close: (handle) => void files.delete(handle),
  /** @type {(line: string) => void} */
  say: (line) => post({ kind: "said", line }),
  /** @type {(text: string) => void} */
  copy: (text) => post({ kind: "copy", text }),
  /** @type {(name: string, bytes: Uint8Array<ArrayBuffer>) => void} */
  download: (name, bytes) => post({ kind: "download", name, contents: new Blob([bytes]) }),
  /** @type {(cause: string) => void} */
  panicked: (cause) => void (crash = cause),
};
Object.assign(self, { host });

/**
 * The files as the engine takes them, each with a handle to read it by.
 * @param {Picked[]} picked
 */
function register(picked) {
  return JSON.stringify(picked.map((it) => {
    files.set(++lastHandle, it);
    return { handle: lastHandle, path: it.path, size: it.file.size };
  }));
}

/** Draws a frame, if there is a canvas. */
function draw() {
  if (!canvas) return;
  try {
    if (canvas.getContext("webgl2")?.isContextLost()) throw "the browser took the graphics away";
    page.draw(size.width, size.height, size.scale);
  } catch (error) {
    if (typeof error !== "string") throw error;
    canvas = undefined;
    post({ kind: "lost", cause: error });
  }
}

function postStatus() {
  lastStatus = performance.now();
  post({ kind: "status", ...JSON.parse(page.status()), reads, memory: memory.buffer.byteLength });
}

/** @param {unknown} error */
function reportCrash(error) {
  // Running out of memory is the one failure that traps with no panic.
  crash ||= /unreachable/.test(String(error)) ? "it ran out of memory" : String(error);
  post({ kind: "crashed", cause: crash });
}

function frame() {
  if (crash) return;
  try {
    draw();
    if (performance.now() - lastStatus > STATUS_EVERY) postStatus();
    requestAnimationFrame(frame);
  } catch (error) {
    reportCrash(error);
  }
}

/** @type {Calls} */
const calls = {
  async start(module, bindings) {
    wasm = await import(bindings);
    ({ memory } = await wasm.default({ module_or_path: module }));
    page = new wasm.Page();
  },
  attach(next) {
    if (!next.getContext("webgl2", { antialias: false, alpha: false })) throw "that is turned off or missing";
    page.attach(next);
    canvas = next;
  },
  animate: () => void requestAnimationFrame(frame),
  resize: (width, height, scale) => void (size = { width, height, scale }),
  input: (input) => page.input(JSON.stringify(input)),
  openWorld: (picked) => page.openWorld(register(picked)),
  walk(place, overlays) {
    page.walk(place, overlays.join(","));
    draw();
    postStatus();
    return reads;
  },
  verify: () => page.verify(),
  check: (picked) => page.check(register(picked)),
  setSkills: (run, jump) => page.setSkills(run, jump),
  findRoute: (from, to, jumps) => page.findRoute(from, to, jumps),
  exportGltf: (what, collision) => page.exportGltf(what, collision),
  step: () => JSON.parse(page.step()),
  cancel: () => page.cancel(),
  forget: (report) => page.forget(report),
  showReport: (report) => page.showReport(report),
  goTo: (report, row) => page.goTo(report, row),
  download: (report, index) => page.download(report, index),
};

/** The engine refuses with a string. Anything else that it throws is a crash. */
async function answer(/** @type {{name: keyof Calls, args: unknown[]}} */ { name, args }) {
  if (crash) return;
  try {
    post({ kind: "answer", value: await Reflect.apply(calls[name], calls, args) });
  } catch (error) {
    if (typeof error === "string") post({ kind: "refusal", cause: error });
    else reportCrash(error);
  }
}

let queue = Promise.resolve();
onmessage = ({ data }) => void (queue = queue.then(() => answer(data)));
