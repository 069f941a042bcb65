// Fixtures for browser tests: a temporary directory, the debug binary and a page in Chromium.
//
//   test("map: shows every term", async (t) => {
//     const directory = new TestDirectory(t);
//     directory.writeFile("lex/terms.tsv", "罐耳\n");
//     await directory.runCommand("some-command", "lex", "--out", "map.html");
//     const page = await openPage(t, directory.getFileUrl("map.html"));
//   });

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { chromium } from "playwright-core";

export const REPOSITORY_ROOT = path.resolve(import.meta.dirname, "../..");

const BINARY_PATH = path.resolve(REPOSITORY_ROOT, process.env.LEXSMITH ?? "target/debug/lexsmith");

/** The binary's environment. It has the C locale, so results do not depend on the user's. */
const ENVIRONMENT = { ...process.env, LANG: "C" };
for (const name of ["LC_ALL", "LC_MESSAGES", "LANGUAGE"]) delete ENVIRONMENT[name];

/** A temporary working directory for commands. File names are relative to it. */
export class TestDirectory {
  #root = fs.mkdtempSync(path.join(os.tmpdir(), "lexsmith-"));
  #killCallbacks = [];

  /** Creates the directory. When the test `t` ends, kills its servers and removes it. */
  constructor(t) {
    t.after(async () => {
      await Promise.all(this.#killCallbacks.map((kill) => kill()));
      fs.rmSync(this.#root, { recursive: true });
    });
  }

  resolvePath(name) {
    return path.join(this.#root, name);
  }

  getFileUrl(name) {
    return pathToFileURL(this.resolvePath(name)).href;
  }

  readFile(name) {
    return fs.readFileSync(this.resolvePath(name), "utf8");
  }

  /** Writes `contents` to the file `name`, creating its parent directories. */
  writeFile(name, contents) {
    fs.mkdirSync(path.dirname(this.resolvePath(name)), { recursive: true });
    fs.writeFileSync(this.resolvePath(name), contents);
  }

  /** Runs the binary and returns its `stdout` and `stderr`. Rejects if the exit code is not 0. */
  runCommand(...args) {
    const options = { cwd: this.#root, env: ENVIRONMENT, maxBuffer: Infinity };
    return promisify(execFile)(BINARY_PATH, args, options);
  }

  /**
   * Starts the binary as a server. Returns the `url` that it prints, and a `kill` function that
   * sends SIGKILL and waits for the process to exit.
   */
  async startServer(...args) {
    const child = spawn(BINARY_PATH, args, { cwd: this.#root, env: ENVIRONMENT });
    const closed = once(child, "close");
    const kill = () => (child.kill("SIGKILL"), closed);
    this.#killCallbacks.push(kill);
    let stderr = "";
    child.stderr.on("data", (chunk) => (stderr += chunk));
    const [stdout] = await Promise.race([once(child.stdout, "data"), closed]);
    assert.ok(child.exitCode === null, stderr);
    return { url: String(stdout).trim(), kill };
  }
}

/**
 * Opens `url` in a new browser. The test `t` fails if the page throws an exception, violates its
 * content security policy or sends a cross-origin request.
 */
export async function openPage(t, url, viewport = { width: 1366, height: 680 }) {
  const browser = await chromium.launch({ executablePath: findChromium() });
  const page = await browser.newPage({ viewport });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) errors.push(message.text());
  });
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) errors.push(request.url());
  });
  t.after(async () => {
    await browser.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  return page;
}

function findChromium() {
  const directories = process.env.PATH.split(path.delimiter);
  const searchPaths = directories.map((directory) => path.join(directory, "chromium"));
  const executablePath = process.env.CHROMIUM ?? searchPaths.find(fs.existsSync);
  assert.ok(executablePath, "chromium is not on PATH; install it, or set CHROMIUM to its path");
  return executablePath;
}

/** Formats the message `key` of the catalog embedded in `page`, in its language. */
export function formatMessage(page, key, variables) {
  return page.evaluate(
    async (args) => (await import("page/messages.js")).translate(...args),
    [key, variables],
  );
}
