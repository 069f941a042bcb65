// A lexicon directory with candidates, and an API client, for tests of the review server and page.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { TestDirectory } from "./harness.js";

const DEFAULT_CONFIG = `types = [
  { name = "FPN", display = "故障现象" },
  { name = "FCE", display = "故障原因" },
  { name = "FLN", display = "故障部位" },
]`;
const DEFAULT_SERVE_OPTIONS = { "--port": "0", "--lang": "zh" };

/** A test directory that contains the lexicon directory `lex`. */
export class ReviewFixture extends TestDirectory {
  /**
   * @param {import("node:test").TestContext} t
   * @param {(string | [string, string])[]} candidates Each is a term, or a term and its context.
   * @param {string} config The contents of `lexicon.toml`.
   */
  constructor(t, candidates, config = DEFAULT_CONFIG) {
    super(t);
    this.writeFile("lex/lexicon.toml", config);
    this.writeFile("lex/terms.tsv", "term\tstatus\n");
    this.writeCandidates(candidates);
  }

  /** Replaces `candidates.tsv`, as `lexsmith mine` does. */
  writeCandidates(candidates) {
    const rows = candidates.map((candidate, index) => {
      const [term, context = `检查${term}，未见异常。`] = [candidate].flat();
      return `${term}\t${candidates.length - index}\t3\t2\t${context}\t日志.txt\t${index + 1}\n`;
    });
    const header = "term\tscore\tfrequency\tdocuments\texample\tfile\tline\n";
    this.writeFile("lex/build/candidates.tsv", header + rows.join(""));
  }

  /** Serves `lex`, in Chinese and on a free port unless `args` specify otherwise. */
  serveLexicon(...args) {
    const defaults = Object.entries(DEFAULT_SERVE_OPTIONS).filter(([flag]) => !args.includes(flag));
    return this.startServer("review", "serve", "lex", ...defaults.flat(), ...args);
  }

  /** Returns a map from each term in `terms.tsv` to its status, type and canonical form. */
  readAssessments() {
    const lines = this.readFile("lex/terms.tsv").split("\n").slice(1, -1);
    const entries = lines.map((line) => {
      const [term, status, type, canonical] = line.split("\t");
      return [term, [status, type, canonical].filter(Boolean).join(" ")];
    });
    return Object.fromEntries(entries);
  }
}

/**
 * Sends an API request and returns the response.
 * @param {string} serverUrl The URL that the server printed.
 * @param {string} path The path and query after `/api/`.
 * @param {object} [payload] If present, it is posted as JSON.
 */
export function sendRequest(serverUrl, path, payload) {
  const headers = { "Content-Type": "application/json" };
  const postOptions = { method: "POST", headers, body: JSON.stringify(payload) };
  return fetch(new URL(`/api/${path}`, serverUrl), payload && postOptions);
}

/** Sends an API request, asserts that it succeeds, and returns the parsed response body. */
export async function fetchJson(serverUrl, path, payload) {
  const response = await sendRequest(serverUrl, path, payload);
  const body = await response.text();
  assert.ok(response.ok, body);
  return JSON.parse(body);
}

/** Creates the payload of `POST /api/votes` for one decision. */
export function createVoteRequest(reviewer, term, verdict, seenRevision = 0) {
  return { reviewer, decisions: [{ term, seen: seenRevision, verdict }] };
}

/** Polls until the ranking includes all decisions, and returns the listing for `query`. */
export async function waitForRanking(serverUrl, query = "status=pending&limit=50") {
  for (;;) {
    const listing = await fetchJson(serverUrl, `terms?${query}`);
    if (!listing.isRanking) return listing;
    await sleep(20);
  }
}
