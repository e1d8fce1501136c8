// What the page and its workers say to each other.

/** A file, with its path from the folder that was picked. */
export type Picked = { path: string; file: File };

/** As src/page/input.rs reads it. */
export type Input =
  | { kind: "down"; code: string; key: string; repeat: boolean; shift: boolean; shortcut: boolean }
  | { kind: "up"; code: string; key: string }
  | { kind: "paste"; text: string }
  | { kind: "move"; at: [number, number] }
  | { kind: "button"; at: [number, number]; primary: boolean; pressed: boolean }
  | { kind: "wheel"; by: [number, number] }
  | { kind: "leave" | "blur" };

// As src/jobs/report.rs and job.rs write them.
export type Tone = "plain" | "good" | "warning" | "fault" | "error";
export type Note = { tone: Tone; text: string };
export type Row = { cells: string[]; tone: Tone; has_place: boolean };
export type Report = {
  title: string;
  tone: Tone;
  summary: string[];
  notes: Note[];
  columns: { name: string; is_number: boolean }[];
  rows: Row[];
  text: string;
  downloads: { label: string; name: string }[];
};
export type Progress = { doing: string; fraction: number | null };

export type Calls = {
  start(module: WebAssembly.Module, bindings: string): Promise<void>;
  /** Draws on this canvas from now on. */
  attach(canvas: OffscreenCanvas): void;
  /** Starts the loop of frames. */
  animate(): void;
  resize(width: number, height: number, scale: number): void;
  input(input: Input): void;
  /** With no files, opens the demo world. */
  openWorld(files: Picked[]): void;
  /** Starts live play, and draws its first frame. Gives the count of reads until then. */
  walk(place: string, overlays: string[]): number;
  setSkills(run: number, jump: number): void;
  // Each of these four starts a job, in place of any other.
  verify(): void;
  check(files: Picked[]): void;
  findRoute(from: string, to: string, jumps: boolean): void;
  exportGltf(what: string, collision: boolean): void;
  /** Works on the job for a while. Each report comes with its id. */
  step(): { progress: Progress } | { reports: [number, Report][] };
  cancel(): void;
  forget(report: number): void;
  /** False if the report has nothing to show. */
  showReport(report: number): boolean;
  goTo(report: number, row: number): void;
  download(report: number, index: number): void;
};

export type Status = {
  kind: "status";
  tick: number;
  /** Null if what is shown is in neither the game's world nor the demo's. */
  place: string | null;
  overlays: string[];
  showing: "nothing" | "walk" | "findings" | "recording" | "standins";
  reads: number;
  /** The engine's, in bytes. */
  memory: number;
};

/** What a worker says of its own accord. */
export type News =
  | Status
  | { kind: "said"; line: string }
  | { kind: "copy"; text: string }
  | { kind: "download"; name: string; contents: Blob }
  | { kind: "unreadable"; path: string }
  | { kind: "lost" | "crashed"; cause: string };

export type FromWorker = News | { kind: "answer"; value: unknown } | { kind: "refusal"; cause: string };
