// The page as its users meet it: with real keys, a real pointer and real files. `.ci/web` runs it.
//
// Each test also fails on any error in the console, and on any request after the page has loaded.
// session.pcap was made with `CaptureWriter`: a player runs north, and its last report is 3 m off.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, truncateSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { acmotion, built, launch, root, scratch, serve, Visit } from "./harness.js";

const [server, browser] = [await serve(), await launch()];
const patch = join(root, "examples/demo-patch.sql");
const garden = join(root, "examples/garden.af");

/** A test of the loaded page, whose address ends in `hash`. */
function onPage(name, hash, run) {
  return test(name, async () => {
    const visit = await (await Visit.start(browser, server.url + hash)).loaded();
    await run(visit, visit.page).catch(async (error) => {
      await visit.context.close();
      throw error;
    });
    await visit.end();
  });
}

/** A folder of DAT files with the demo world in them. */
function gameFolder(name) {
  acmotion("demo", "--out", scratch(name));
  return scratch(name);
}

/** The metres from a status's place to a point of the same landblock. */
function gap({ place }, [x, y]) {
  const [ownX, ownY] = place.match(/\[(.*)\]/)[1].split(" ").map(Number);
  return Math.hypot(ownX - x, ownY - y);
}

/** Whether the picture is more than one colour. */
async function assertDrawn(page) {
  const { x, y } = await page.locator("#picture").boundingBox();
  const png = await page.screenshot({ clip: { x, y: y + 150, width: 400, height: 100 } });
  assert.ok(png.length > 5000, `the picture is blank: its PNG has ${png.length} bytes`);
}

await test("the download is under 4 MB, compressed", () => {
  const files = readdirSync(built).filter((name) => !name.endsWith(".ts"));
  const bytes = files.reduce((sum, name) => sum + gzipSync(readFileSync(join(built, name))).length, 0);
  console.log(`the download is ${bytes} bytes`);
  assert.ok(bytes > 1e6 && bytes < 4e6);
});

await test("it shows that it is loading, and then the demo world with its keys", async () => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const visit = await Visit.start(browser, server.url, ({ context }) => context.route("**/*.wasm", (route) => held.then(() => route.continue())));
  await visit.sees("#cover", "Loading");
  await visit.shot("loading");
  release();
  await visit.loaded();
  await visit.sees("#welcome", "demo world");
  await visit.sees("#walking-keys li", "jump");
  assert.match((await visit.ticks(5)).place, /^0xA9B40023 /);
  await assertDrawn(visit.page);
  await visit.shot("first-screen");
  await visit.page.keyboard.press("h");
  await visit.ticks(15);
  await visit.shot("all-keys");
  await visit.end();
});

await onPage("a play that is saved has the same hash in the native sim", "#at=door", async (visit, { keyboard, mouse }) => {
  await keyboard.down("w");
  await visit.until((it) => it.place.startsWith("0xA9B40101"));
  await visit.ticks(60);
  await visit.shot("why-did-i-stop");
  await keyboard.up("w");
  await keyboard.down("Space");
  await visit.ticks(8);
  await keyboard.up("Space");
  await keyboard.press("]");
  await visit.rest();

  await keyboard.press("l");
  await keyboard.type("start", { delay: 5 });
  await keyboard.press("Enter");
  await visit.until((it) => it.place.startsWith("0xA9B40023"));
  const before = await visit.rest();
  const { x, y, height } = await visit.page.locator("#picture").boundingBox();
  await mouse.click(x + 120, y + height * 0.65);
  await visit.until((it) => it.place !== before.place);

  const { path, bytes } = await visit.download(() => keyboard.press("F5"));
  const said = await (await visit.sees("#spoken", "saved")).textContent();
  const { ticks, hash } = JSON.parse(acmotion("sim", path, "--dat", "demo", "--summary"));
  assert.equal(said, `saved ${ticks} ticks as play-1.json; the hash at its end is ${hash}`);
  for (const step of ["release_jump", "teleport", "go_to", "skills"]) assert.ok(bytes.includes(step), step);

  await visit.drop(path);
  await visit.sees(".lead", hash);
  await visit.until((it) => it.showing === "recording");
  const row = visit.page.locator("tbody tr").nth(1);
  const tick = await row.locator("td").nth(1).textContent();
  await row.click();
  await visit.until((it) => it.tick === tick);
  await visit.shot("scenario");
});

await onPage("losing the focus leaves no key stuck, and Tab reaches every control", "", async (visit, page) => {
  const before = await visit.ticks(2);
  await page.keyboard.down("a");
  await visit.until((it) => it.place !== before.place);
  // The key stays down, as one that comes up in another window seems to.
  await page.keyboard.press("Shift+Tab");
  await visit.rest();
  await page.keyboard.up("a");

  const reached = [];
  for (let count = 0; count < 5; count++) {
    reached.unshift(await page.evaluate(() => document.activeElement.id));
    await page.keyboard.press("Shift+Tab");
  }
  assert.deepEqual(reached, ["open-game", "open-files", "open-route", "open-export", "share"]);
});

await onPage("a link holds the place and the overlays", "#at=cellar&overlays=cells", async (visit, page) => {
  await page.keyboard.press("1");
  const { place } = await visit.rest();
  const link = await visit.copied("Share");
  assert.match(link, /#world=demo&at=0xA9B4010A\+108\.000\+.*&overlays=shapes,cells$/);
  await visit.shot("shared");

  await page.close();
  const other = await (await Visit.start(browser, link)).loaded();
  assert.equal((await other.rest()).place, place);
  assert.equal(await other.copied("Share"), link);
  await other.page.evaluate(() => (location.hash = "at=<b>the+moon"));
  await other.sees("#notice", "You cannot start at “<b>the moon”");
  await other.until((it) => it.place.startsWith("0xA9B40023"));
  await other.end();
});

await onPage("content is audited, its rows lead there, and its corrected file is the command's", "", async (visit, page) => {
  await visit.drop(patch);
  const row = await visit.sees("tr", "0x7A9B4004");
  await visit.until((it) => it.showing === "findings");
  await row.getByRole("button").focus();
  await page.keyboard.press("Enter");
  await visit.until((it) => gap(it, [12, 47]) < 5);
  await visit.ticks(10);
  await visit.shot("content");

  const { bytes } = await visit.download(() => visit.press("Corrected file"));
  acmotion("audit", patch, "--dat", "demo", "--fix", scratch("fixed"));
  assert.deepEqual(bytes, readFileSync(scratch("fixed/demo-patch.sql")));
  assert.notDeepEqual(bytes, readFileSync(patch));
  await visit.press("Clear the marks");
  await visit.until((it) => it.showing === "walk" && gap(it, [12, 47]) < 5);
});

await onPage("a route is checked, and another is found", "", async (visit, page) => {
  await visit.pick("Open files", [garden]);
  await visit.sees("tr.fault", "stuck");
  await visit.until((it) => it.showing === "findings");
  await visit.ticks(10);
  await visit.shot("route-check");

  await visit.press("Find a route");
  await page.getByLabel("From").fill("start");
  await page.getByLabel("To", { exact: true }).pressSequentially("cellar");
  await visit.shot("route-form");
  await page.keyboard.press("Enter");
  const { bytes } = await visit.download(() => visit.press("Route for VTank"));
  acmotion("route", "find", "start", "cellar", "--dat", "demo", "--out", scratch("found.nav"));
  assert.deepEqual(bytes, readFileSync(scratch("found.nav")));
  await visit.ticks(10);
  await visit.shot("route-found");
});

await onPage("a capture is replayed, and a row leads to where it parts", "", async (visit) => {
  await visit.drop(join(import.meta.dirname, "session.pcap"));
  await (await visit.sees("tr", "3.00 s, by 3.00 m")).click();
  await visit.until((it) => it.showing === "standins" && Math.abs(it.tick - 90) < 3);
  await visit.shot("capture");
});

await onPage("an export is the command's", "", async (visit, page) => {
  await visit.press("Export glTF");
  await visit.shot("export-form");
  await page.keyboard.press("Enter");
  const { bytes } = await visit.download(() => visit.press("glTF file"));
  acmotion("export", "A9B4", "--dat", "demo", "--out", scratch("A9B4.glb"));
  assert.ok(bytes.equals(readFileSync(scratch("A9B4.glb"))));
  await visit.shot("export");
});

await onPage("a game is opened at a link's place, and verified", "#world=game&at=0xA9B4010A+108+107+46.805", async (visit) => {
  await visit.sees("#notice", "Open your game to go there");
  await visit.shot("link-needs-game");
  const folder = gameFolder("Asheron's Call");
  await visit.pick("Open your game", folder);
  await visit.sees("#world-name", "Asheron's Call");
  await visit.until((it) => it.place.startsWith("0xA9B4010A"));
  await visit.sees(".lead", "0 faults");
  const report = await visit.copied("Copy the report");
  const counts = (text) => text.split("\n").filter((line) => /^ +\w.*\d/.test(line));
  assert.ok(counts(report).length > 10, report);
  assert.deepEqual(counts(report), counts(acmotion("verify", "--dat", folder)));
  await visit.shot("verified");
});

await onPage("a file that changes after it is picked is named, and can be picked again", "", async (visit) => {
  const folder = scratch("patched");
  cpSync(join(root, "tests/conformance/world"), folder, { recursive: true });
  await visit.drop(folder);
  await visit.sees(".lead", "0 faults");
  const { place } = await visit.rest();

  utimesSync(join(folder, "client_portal.dat"), 1e9, 1e9);
  await visit.drop(patch);
  await visit.sees("#notice", "patched/client_portal.dat has changed or moved since you opened it");
  await visit.sees("#world-name", "Demo world");
  assert.notEqual((await visit.ticks(5)).place, place);
  await visit.shot("changed");
  await visit.drop(folder);
  await visit.until((it) => it.place === place);
});

await onPage("the files of before 2005 open too, and bad folders are refused", "", async (visit) => {
  scratch("Documents/letter.txt", "Dear Asheron");
  await visit.pick("Open your game", scratch("Documents"));
  await visit.sees("#notice", "That folder has no DAT files");
  await visit.shot("no-dat-files");

  cpSync(join(root, "tests/conformance/world/client_portal.dat"), scratch("half/client_portal.dat"));
  await visit.drop(scratch("half"));
  await visit.sees("#notice", "client_cell_1.dat");
  await visit.drop(scratch("half/client_portal.dat"), scratch("half/client_cell_1.dat", "not a DAT file"));
  await visit.sees("#notice", /cannot be opened: client_cell_1.dat/);
  await visit.ticks(5);

  await visit.drop(join(root, "tests/conformance/forms/before-2005"));
  await visit.sees("#world-name", "before-2005");
  await visit.sees(".lead", "0 faults");
  assert.ok(await visit.page.locator("#cover").isHidden());
  await visit.ticks(5);
  await visit.press("Use the demo");
  await visit.sees("#world-name", "Demo world");
});

await onPage("broken, huge and oddly named files get a message, and the page goes on", "", async (visit, page) => {
  await visit.drop(scratch("broken.json", '{"dt": 0.03, "ticks": 5, "bodies": [{"name": '));
  await visit.sees(".lead .error", "broken.json");
  await visit.ticks(20);
  await visit.shot("broken");
  await visit.drop(scratch("photo.png", readFileSync(join(root, "docs/tour.png"))));
  await visit.sees(".lead .error", "no file that acmotion knows");
  truncateSync(scratch("huge.sql", ""), 5e9);
  await visit.drop(scratch("huge.sql"));
  await visit.sees(".lead .error", "the page reads up to");

  const markup = "<img src=x onerror=alert(1)>";
  await visit.drop(scratch(`${markup}.sql`, readFileSync(patch, "utf8").replace("Town Guard", markup)));
  await visit.sees("#tabs", markup);
  await visit.sees("td", markup);
  assert.equal(await page.locator("img").count(), 0);
  await visit.until((it) => it.showing === "findings");
  await visit.ticks(5);
});

await onPage("a long job shows its progress, and can be cancelled", "", async (visit) => {
  const row = (index) => `(${index + 1}, 900001, 0xA9B40023, ${97 + (index % 200) / 10}, ${49 + index / 10000}, 55, 1, 0, 0, 0)`;
  const [head] = readFileSync(patch, "utf8").split(/(?<=landblock_instance.*\nVALUES )/);
  await visit.drop(scratch("many.sql", `${head}${Array.from({ length: 200_000 }, (_, index) => row(index)).join(",\n")};`));
  await visit.sees(".lead", "Judging");
  await visit.shot("working");
  await visit.press("Cancel");
  await visit.page.locator("#results").waitFor({ state: "hidden" });
  await visit.drop(garden);
  await visit.sees("tr.fault", "stuck");
});

await onPage("a lost context is explained, and the picture comes back", "#at=hall", async (visit, page) => {
  const before = await visit.ticks(20);
  await page.workers()[0].evaluate(() => {
    const [gl, { useProgram }] = [WebGL2RenderingContext.prototype, WebGL2RenderingContext.prototype];
    gl.useProgram = function () {
      gl.useProgram = useProgram;
      this.getExtension("WEBGL_lose_context").loseContext();
    };
  });
  await visit.sees("#cover", "The picture was lost");
  await visit.shot("context-lost");
  await visit.press("Draw again");
  await page.locator("#cover").waitFor({ state: "hidden" });
  const after = await visit.ticks(10);
  assert.ok(after.place === before.place && Number(after.tick) > Number(before.tick));
  await assertDrawn(page);
});

await onPage("a crash is explained, and the page starts again", "", async (visit, page) => {
  const sabotage = () => page.workers()[0].evaluate(() => {
    self.host.say = self.host.close = () => {
      throw new Error("a planted fault");
    };
  });
  await sabotage();
  await page.keyboard.press("k");
  await visit.sees("#cover", "The viewer has stopped");
  await visit.shot("crashed");
  await visit.press("Start again");
  await page.locator("#cover").waitFor({ state: "hidden" });

  await sabotage();
  await visit.drop(patch);
  await visit.sees("#notice", "it has started again");
  await visit.drop(patch);
  await visit.sees("tr", "0x7A9B4004");
});

await test("without WebGL2 it says so, and still checks files", async () => {
  const plain = await launch("--disable-3d-apis", "--disable-gpu", "--disable-software-rasterizer");
  try {
    const visit = await (await Visit.start(plain, server.url)).loaded();
    await visit.sees("#cover", "It needs WebGL2");
    await visit.drop(patch);
    await visit.sees("tr", "0x7A9B4004");
    await visit.shot("no-webgl");
    await visit.end();
  } finally {
    await plain.close();
  }
});

await test("a download that fails is explained", async () => {
  const visit = await Visit.start(browser, server.url, ({ context }) => context.route("**/*.wasm", (route) => route.fulfill({ status: 404 })));
  await visit.sees("#cover", "the server answered 404");
  await visit.shot("not-loaded");
  await visit.context.close();
});

await browser.close();
server.close();
