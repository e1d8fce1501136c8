// Files that are picked or dropped. None is read here.

/** @import { Picked } from "./protocol.js" */

const MOST_FILES = 200_000;

/**
 * @param {HTMLInputElement} input
 * @returns {Picked[]}
 */
export function takePicked(input) {
  const picked = [...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
  // Or picking the same files again would raise no event.
  input.value = "";
  return picked;
}

/**
 * Every file of a drop, and of the folders in it. Call it before the event ends.
 * @param {DataTransfer} transfer
 * @returns {Promise<Picked[]>}
 */
export async function takeDropped(transfer) {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  // What another program drags out, such as an attachment, may have no entry.
  if (entries.length === 0) return [...transfer.files].map((file) => ({ path: file.name, file }));

  /** @type {Promise<Picked>[]} */
  const picked = [];
  // The loop also visits the entries that it appends.
  for (const entry of entries) {
    if (entry.isFile) picked.push(fileOf(/** @type {FileSystemFileEntry} */ (entry)));
    else for await (const child of childrenOf(/** @type {FileSystemDirectoryEntry} */ (entry))) entries.push(child);
    if (entries.length > MOST_FILES) throw new Error(`it has over ${MOST_FILES.toLocaleString("en")} files`);
  }
  return Promise.all(picked);
}

/**
 * @param {FileSystemFileEntry} entry
 * @returns {Promise<Picked>}
 */
function fileOf(entry) {
  return new Promise((resolve, reject) => {
    entry.file((file) => resolve({ path: entry.fullPath.slice(1), file }), reject);
  });
}

/**
 * Leaves out folders such as `.git`.
 * @param {FileSystemDirectoryEntry} folder
 * @returns {AsyncGenerator<FileSystemEntry>}
 */
async function* childrenOf(folder) {
  const reader = folder.createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return;
    yield* some.filter((entry) => entry.isFile || !entry.name.startsWith("."));
  }
}

/**
 * The DAT files of the highest folder that has a portal file, or else of the highest that has any.
 * @param {Picked[]} picked
 * @returns {Picked[]}
 */
export function gameFiles(picked) {
  const folderOf = (/** @type {Picked} */ { path }) => path.split("/").slice(0, -1);
  const dats = picked.filter(({ path }) => /\.dat$/i.test(path));
  dats.sort((a, b) => folderOf(a).length - folderOf(b).length || a.path.localeCompare(b.path));
  const first = dats.find(({ path }) => /portal\.dat$/i.test(path)) ?? dats[0];
  return dats.filter((dat) => first && folderOf(dat).join("/") === folderOf(first).join("/"));
}
