// Measures the latency of the review server and of its page, and prints a Markdown table for each.
//
//   LEXSMITH=target/release/lexsmith node tests/benchmarks/review-page.js CANDIDATES CORPUS
//
// CANDIDATES is the build/candidates.tsv that was mined from CORPUS. Requests are sent without
// delay, so nearly all of them run concurrently with a reranking.

import fs from "node:fs";
import path from "node:path";
import { openPage } from "../browser/harness.js";
import {
  ReviewFixture,
  createVoteRequest,
  fetchJson,
  waitForRanking,
} from "../browser/review-fixture.js";

const ROUND_COUNT = 50;
const KEY_PRESS_COUNT = 20;
/** The number of candidates that start with a decision: far more than one review produces. */
const DECIDED_COUNT = 10_000;
const ENTITY_TYPES = ["FPN", "FCE", "FLN"];

/** Latency samples in milliseconds, by operation name. */
class LatencyTable {
  /** @type {Map<string, number[]>} */
  #samples = new Map();

  /**
   * @param {string} name
   * @param {number} latency
   */
  addSample(name, latency) {
    this.#samples.getOrInsert(name, []).push(latency);
  }

  /**
   * Runs `operation`, records its latency under `name`, and returns its result.
   * @template T
   * @param {string} name
   * @param {() => Promise<T>} operation
   */
  async measureOperation(name, operation) {
    const startTime = performance.now();
    const result = await operation();
    this.addSample(name, performance.now() - startTime);
    return result;
  }

  print() {
    console.log("\n| ms | median | slowest |\n|---|---|---|");
    for (const [name, samples] of this.#samples) {
      const sorted = samples.toSorted((left, right) => left - right);
      const cells = [sorted[sorted.length >> 1], sorted.at(-1)].map(Math.round);
      console.log(`| ${name} | ${cells.join(" | ")} |`);
    }
  }
}

/**
 * Returns a rejection for an odd `index`, and otherwise an acceptance with a rotating entity type.
 * @param {number} index
 */
function createAssessment(index) {
  const type = ENTITY_TYPES[index % ENTITY_TYPES.length];
  return index % 2 ? { status: "rejected" } : { status: "accepted", type };
}

/**
 * Returns a `terms.tsv` with a decision on each of `terms`.
 * @param {string[]} terms
 */
function formatTermsFile(terms) {
  const rows = terms.map((term, index) => [term, ...Object.values(createAssessment(index))]);
  return [["term", "status", "type"], ...rows].map((row) => `${row.join("\t")}\n`).join("");
}

/**
 * @param {string} url
 * @param {LatencyTable} latencies
 */
async function measureRequests(url, latencies) {
  const measureRequest = (name, path, payload) =>
    latencies.measureOperation(name, () => fetchJson(url, path, payload));
  for (let round = 0; round < ROUND_COUNT; round++) {
    const { rows } = await measureRequest("queue", "terms?status=pending&limit=80");
    const [{ term, seen }] = rows;
    await measureRequest("contexts and similar terms", `term?term=${encodeURIComponent(term)}`);
    await measureRequest("search", `terms?limit=50&search=${encodeURIComponent([...term].at(-1))}`);
    await measureRequest("filter by type", "terms?status=pending&type=FLN&limit=50");
    const voteRequest = createVoteRequest("甲", term, createAssessment(round), seen);
    const { undo } = await measureRequest("decision, on disk", "votes", voteRequest);
    if (round % 4 === 0) await measureRequest("undo, on disk", "withdrawals", undo);
    if (round % 20 === 0) {
      await latencies.measureOperation("new order, in the background", () => waitForRanking(url));
    }
  }
}

/**
 * Dispatches `key` and measures the time until the next paint and until the decision is saved.
 * Runs in the browser.
 * @param {string} key
 * @returns {Promise<{paintLatency: number, saveLatency: number}>}
 */
async function measureKeyPress(key) {
  const waitForPaint = () =>
    new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const startTime = performance.now();
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  await waitForPaint();
  const paintLatency = performance.now() - startTime;
  while (!document.querySelector("#save-status.saved")) await waitForPaint();
  return { paintLatency, saveLatency: performance.now() - startTime };
}

async function measurePage(page) {
  const latencies = new LatencyTable();
  await page.waitForSelector("#contexts p");
  for (let index = 0; index < KEY_PRESS_COUNT; index++) {
    await page.waitForTimeout(200);
    const { paintLatency, saveLatency } = await page.evaluate(measureKeyPress, "ax"[index % 2]);
    latencies.addSample("key to next term", paintLatency);
    latencies.addSample("key to “saved”", saveLatency);
  }
  return latencies;
}

/**
 * @param {string} candidatesPath
 * @param {string} corpusPath
 */
async function runBenchmark(candidatesPath, corpusPath) {
  const candidatesText = fs.readFileSync(candidatesPath, "utf8");
  const candidateLines = candidatesText.split("\n").slice(1, -1);
  const terms = candidateLines.map((line) => line.split("\t")[0]);

  await using resources = new AsyncDisposableStack();
  // The fixtures use only this method of a test context.
  const testContext = { after: (cleanUp) => resources.defer(cleanUp) };
  const corpusPaths = [path.resolve(corpusPath)];
  const config = `corpus = ${JSON.stringify(corpusPaths)}\ntypes = ${JSON.stringify(ENTITY_TYPES)}`;
  const fixture = new ReviewFixture(testContext, [], config);
  fixture.writeFile("lex/build/candidates.tsv", candidatesText);
  fixture.writeFile("lex/terms.tsv", formatTermsFile(terms.slice(0, DECIDED_COUNT)));

  const serverLatencies = new LatencyTable();
  const startServer = () => fixture.serveLexicon("--reviewer", "甲");
  const { url } = await serverLatencies.measureOperation("start", startServer);
  await waitForRanking(url);
  await measureRequests(url, serverLatencies);
  console.log(`${terms.length} candidates, ${DECIDED_COUNT} decided`);
  serverLatencies.print();

  const pageLatencies = await measurePage(await openPage(testContext, url));
  pageLatencies.print();
}

await runBenchmark(...process.argv.slice(2));
