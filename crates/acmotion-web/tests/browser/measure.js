// Measures the built page on a large world: `node tests/browser/measure.js FOLDER [STOPS]`.
// FOLDER is what `cargo run --release --example census FOLDER` writes. The memory of a process is Linux's figure.

import assert from "node:assert/strict";
import { readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { launch, serve, Visit } from "./harness.js";

const [folder, stops = 100] = process.argv.slice(2);
const [server, browser] = [await serve(), await launch()];
const megabytes = (bytes) => Math.round(bytes / 1e6);

/** The most that any tab's process has held, in bytes. */
async function peakOfProcess() {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const peak = ({ id }) => 1024 * readFileSync(`/proc/${id}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1];
  return Math.max(...processInfo.filter(({ type }) => type === "renderer").map(peak));
}

async function openAt(name, place) {
  const visit = await (await Visit.start(browser, `${server.url}#world=game&at=${place}`)).loaded();
  const loaded = await visit.page.evaluate(() => performance.getEntriesByName("first frame")[0].startTime);
  const picked = performance.now();
  await visit.drop(folder);
  await visit.sees("#tabs", "Your game");
  const reads = Number((await visit.status()).firstFrameReads);
  console.log(`the demo's first frame: ${Math.round(loaded)} ms after the page was asked for`);
  console.log(`${name}: ${reads} reads and ${Math.round(performance.now() - picked)} ms to the first frame`);
  assert.ok(reads > 0 && reads < 150);
  return visit;
}

await (await openAt("a dungeon", "0x05800100+5+-5+0.005")).end();
const visit = await openAt("the town", "42.1N+33.6E");
const started = performance.now();
const verdict = await visit.sees(".lead p.good, .lead p.fault");
console.log(`verify: ${await verdict.textContent()}, in ${Math.round((performance.now() - started) / 1000)} s`);

// One play, so that its timeline holds it all. It runs a while at each of many far places, at 8 times the speed.
const { keyboard } = visit.page;
await visit.page.locator("#picture").focus();
for (const key of "===q") await keyboard.press(key);
for (let stop = 1; stop <= stops; stop++) {
  const hex = (number) => number.toString(16).padStart(2, "0").toUpperCase();
  const isDungeon = stop % 3 === 0;
  const block = `0x${hex(isDungeon ? stop % 9 : 20 + ((stop * 37) % 220))}${hex(10 + ((stop * 53) % 230))}`;
  await keyboard.press("l");
  await visit.ticks(1);
  await keyboard.type(isDungeon ? `${block}0100 5 -5 0.005` : `${block}0001 5 5 130`);
  await keyboard.press("Enter");
  await visit.until((it) => it.place.startsWith(block));
  const { tick, memory, reads } = await visit.ticks(600);
  if (stop % 10 === 0 || stop === Number(stops)) {
    console.log(`${stop} stops, ${tick} ticks, ${reads} reads: the engine has ${megabytes(memory)} MB, the process's peak is ${megabytes(await peakOfProcess())} MB`);
  }
}
assert.ok((await peakOfProcess()) < 500e6);

// In a world this large, a change is met by a read in mid-play.
utimesSync(join(folder, "client_cell_1.dat"), new Date(), new Date());
await visit.page.evaluate(() => (location.hash = "at=90S+90E"));
await visit.sees("#notice", "client_cell_1.dat has changed");
await visit.end();
await browser.close();
server.close();
