// The built page in headless Chromium, served by `cargo page serve`.
//
// CHROMIUM and ACMOTION name the browser and the native command. SCREENSHOTS names a folder for a picture
// of each state, and SIZE, such as 1280x720x2, gives the window's width, height and density.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = resolve(dirname(fileURLToPath(import.meta.url)), "../../../..");
export const built = join(root, "target/page");
const [width, height, density = 1] = (process.env.SIZE ?? "800x600").split("x").map(Number);
// Every wait is for something that the page reports. This only ends one that has hung.
const PATIENCE = 60_000;

const work = mkdtempSync(join(tmpdir(), "acmotion-page-"));
process.on("exit", () => rmSync(work, { recursive: true, force: true }));

/** A path in a scratch folder, where `contents` are written if there are any. */
export function scratch(name, contents) {
  const path = join(work, name);
  mkdirSync(dirname(path), { recursive: true });
  if (contents !== undefined) writeFileSync(path, contents);
  return path;
}

/** What the native command prints. Status 1 means that it found a fault. */
export function acmotion(...args) {
  const command = process.env.ACMOTION ?? join(root, "target/debug/acmotion");
  const { status, stdout, stderr, error } = spawnSync(command, args, { cwd: work, encoding: "utf8" });
  assert.ok(status === 0 || status === 1, `acmotion ${args.join(" ")}: ${error ?? stderr}`);
  return stdout;
}

export async function serve() {
  const server = spawn("cargo", ["page", "serve", built, "0"], { cwd: root, stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => server.kill());
  const failed = once(server, "exit").then(() => ["the server ended"]);
  const [line] = await Promise.race([once(createInterface(server.stdout), "line"), failed]);
  return { url: line.match(/http:\S+/)?.[0] ?? assert.fail(line), close: () => server.kill() };
}

export function launch(...args) {
  const webgl = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", args: [...webgl, ...args] });
}

/** One visit to the page. */
export class Visit {
  errors = [];
  /** Those since the page loaded. A `blob:` address is the page's own memory. */
  requests = [];

  /** `prepare` runs before the page is asked for. */
  static async start(browser, url, prepare) {
    const visit = new Visit();
    visit.context = await browser.newContext({
      viewport: { width, height },
      deviceScaleFactor: density,
      permissions: ["clipboard-read", "clipboard-write"],
    });
    const page = (visit.page = await visit.context.newPage());
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => visit.errors.push(error.stack));
    page.on("console", (message) => message.type() === "error" && visit.errors.push(message.text()));
    await prepare?.(visit);
    await page.goto(url, { waitUntil: "commit" });
    return visit;
  }

  async loaded() {
    await this.page.locator("#open-game:enabled").waitFor();
    this.context.on("request", (request) => request.url().startsWith("blob:") || this.requests.push(request.url()));
    return this;
  }

  async end() {
    await this.context.close();
    assert.deepEqual({ errors: this.errors, requests: this.requests }, { errors: [], requests: [] });
  }

  status() {
    return this.page.evaluate(() => ({ ...document.getElementById("stage").dataset }));
  }

  /** Waits until `holds` is true of the viewer's status, and gives that. */
  async until(holds) {
    for (const deadline = Date.now() + PATIENCE; ; await this.page.waitForTimeout(50)) {
      const status = await this.status();
      if (holds(status)) return status;
      assert.ok(Date.now() < deadline, `waited for ${holds}, with ${JSON.stringify(status)}`);
    }
  }

  async ticks(count) {
    const { tick } = await this.status();
    return this.until((now) => Number(now.tick) >= Number(tick) + count);
  }

  /** Waits until the body has not moved or turned for some ticks. */
  async rest() {
    for (let [tries, before] = [0, await this.status()]; tries < 20; tries++) {
      const now = await this.ticks(10);
      if (now.place === before.place) return now;
      before = now;
    }
    assert.fail("the body does not come to rest");
  }

  /** Waits for a text to show, and gives its element. */
  async sees(selector, hasText) {
    const found = this.page.locator(selector, { hasText }).filter({ visible: true }).first();
    await found.waitFor().catch(async (error) => assert.fail(`${error.message}\n${await this.page.innerText("body")}`));
    return found;
  }

  async press(button) {
    await (await this.sees("button", button)).click();
  }

  /** Presses a button that opens the browser's picker, and picks these paths. */
  async pick(button, paths) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press(button)]);
    await chooser.setFiles(paths);
  }

  /** Drags files or folders in from the desktop. */
  async drop(...files) {
    const protocol = await this.context.newCDPSession(this.page);
    const drag = (type) => protocol.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data: { items: [], files, dragOperationsMask: 1 } });
    await drag("dragEnter");
    await drag("dragOver");
    await this.sees("#drop", "Drop to open");
    if (!Visit.hasShotDrop) await this.shot("dropping");
    Visit.hasShotDrop = true;
    await drag("drop");
  }

  /** The file that `action` has the page download. */
  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    const path = scratch(`downloads/${download.suggestedFilename()}`);
    await download.saveAs(path);
    return { path, bytes: readFileSync(path) };
  }

  async copied(button) {
    await this.page.evaluate(() => (document.getElementById("toast").textContent = ""));
    await this.press(button);
    await this.sees("#toast", "is copied");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Checks that the page fits its window, and takes a picture of it if those are wanted. */
  async shot(name) {
    const overflow = await this.page.evaluate(() => {
      const { scrollWidth, scrollHeight } = document.documentElement;
      return [scrollWidth - innerWidth, scrollHeight - innerHeight];
    });
    assert.deepEqual(overflow, [0, 0], `the page overflows at "${name}"`);
    if (!process.env.SCREENSHOTS) return;
    await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${width}.png`) });
  }
}
