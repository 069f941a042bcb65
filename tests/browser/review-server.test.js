// Tests of the review server's HTTP API: access control, validation and durability.

import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  ReviewFixture,
  createVoteRequest,
  fetchJson,
  sendRequest,
  waitForRanking,
} from "./review-fixture.js";

const ACCEPTED = { status: "accepted" };
const REJECTED = { status: "rejected" };

/** Returns the response's status code. Uses `node:http`, because `fetch` cannot set `Host`. */
async function fetchStatusCode(url, headers = {}, payload = undefined) {
  const request = http.request(url, {
    method: payload ? "POST" : "GET",
    headers: { "Content-Type": "application/json", ...headers },
  });
  const [response] = await once(request.end(JSON.stringify(payload)), "response");
  return response.resume().statusCode;
}

test("default server: listens on loopback and rejects a foreign Host or Origin", async (t) => {
  const fixture = new ReviewFixture(t, ["罐耳"]);
  const { url } = await fixture.serveLexicon();
  const { hostname, port, origin } = new URL(url);
  assert.equal(hostname, "127.0.0.1");
  const postVote = (headers) =>
    fetchStatusCode(`${url}api/votes`, headers, createVoteRequest("甲", "罐耳", ACCEPTED));

  for (const name of ["other.example", "localhost.example", "127.0.0.1.example", "192.0.2.1"]) {
    const Host = `${name}:${port}`;
    for (const path of ["", "api/terms?limit=1", "unknown"]) {
      assert.equal(await fetchStatusCode(url + path, { Host }), 403, Host + path);
    }
    assert.equal(await postVote({ Host, Origin: `http://${Host}` }), 403);
  }
  for (const Origin of ["http://other.example", "null", "http://127.0.0.1:1", `${origin}0`]) {
    assert.equal(await postVote({ Origin }), 403, Origin);
  }
  // A cross-site form can send text/plain, but not application/json.
  assert.equal(await postVote({ "Content-Type": "text/plain" }), 415);
  assert.equal((await waitForRanking(url)).total, 1);

  for (const Host of [`localhost:${port}`, "[::1]:9000"]) {
    assert.equal(await postVote({ Host, Origin: `http://${Host}` }), 200, Host);
  }
  const { headers } = await fetch(url);
  assert.equal(headers.get("Content-Security-Policy"), "frame-ancestors 'none'");
});

test("--host: requires the printed token, which is regenerated at each start", async (t) => {
  const fixture = new ReviewFixture(t, ["罐耳"]);
  const startSharedServer = async () =>
    new URL((await fixture.serveLexicon("--host", "127.0.0.1")).url);
  const [url, otherUrl] = [await startSharedServer(), await startSharedServer()];
  const token = url.searchParams.get("token");
  assert.match(token, /^[0-9a-f]{32}$/);

  const validQuery = `token=${token}`;
  const invalidQueries = ["", "token=", `token=${token.slice(1)}`, otherUrl.search.slice(1)];
  const requests = [
    ["/?"],
    ["/api/terms?limit=1&"],
    ["/api/term?term=x&"],
    ["/api/withdrawals?", []],
    ["/api/votes?", createVoteRequest("甲", "罐耳", ACCEPTED)],
  ];
  for (const [path, payload] of requests) {
    const sendQuery = (query, headers) =>
      fetchStatusCode(url.origin + path + query, headers, payload);
    for (const query of invalidQueries) assert.equal(await sendQuery(query), 403, path + query);
    assert.equal(await sendQuery(validQuery, { Host: "other.example" }), 403);
    assert.equal(await sendQuery(validQuery, { Origin: "http://other.example" }), 403);
    assert.doesNotMatch(fixture.readFile("lex/votes.tsv"), /罐耳/);
    assert.equal(await sendQuery(validQuery, { Host: "192.0.2.1:8765" }), 200, path);
  }
  assert.deepEqual(fixture.readAssessments(), { 罐耳: "accepted" });
});

test("review serve: reports the invalid argument when it cannot start", async (t) => {
  const fixture = new ReviewFixture(t, []);
  const { port } = new URL((await fixture.serveLexicon()).url);
  const assertFailure = (args, expected) =>
    assert.rejects(fixture.runCommand("review", "serve", ...args), expected);
  await assertFailure(["lex", "--port", port], { code: 1, stderr: new RegExp(`${port}.*--port`) });
  await assertFailure(["lex", "--port", "0", "--reviewer", " "], { code: 1, stderr: /reviewer/ });
  await assertFailure(["lex", "--host", "127.0.0.1", "--reviewer", "甲"], { code: 2 });
  await assertFailure(["nowhere"], { code: 1, stderr: /nowhere.*lexsmith init/ });
});

test("POST /api/votes: saves nothing if one decision is invalid", async (t) => {
  const fixture = new ReviewFixture(t, ["罐耳"]);
  const { url } = await fixture.serveLexicon();
  const assertRejected = async (payload, code, expectedArguments) => {
    const response = await sendRequest(url, "votes", payload);
    const error = await response.json();
    assert.deepEqual([response.status, error.code], [422, code]);
    assert.partialDeepStrictEqual(error.arguments, expectedArguments);
    assert.deepEqual(Object.keys(error.translations), ["en", "zh-CN"]);
  };
  const validDecision = { term: "罐耳", seen: 0, verdict: ACCEPTED };
  const cases = [
    [{ term: "\u0001\u200b " }, "lexicon-term-empty", {}],
    [{ corrected: "轴".repeat(201) }, "lexicon-term-too-long", { max_chars: 200 }],
    [
      { verdict: { ...ACCEPTED, type: "颜色" } },
      "lexicon-entity-type-unknown",
      { name: "颜色", known_names: ["FPN", "FCE", "FLN"] },
    ],
    [
      { verdict: { ...ACCEPTED, note: "长".repeat(1001) } },
      "review-vote-note-too-long",
      { max_chars: 1000 },
    ],
    [{ verdict: { status: "conflict" } }, "review-vote-invalid-status", {}],
    [{ verdict: REJECTED, corrected: "罐道" }, "review-vote-rejected-correction", {}],
    [{ seen: "first" }, "web-api-malformed-request", {}],
  ];
  for (const [overrides, code, expectedArguments] of cases) {
    const decisions = [validDecision, { ...validDecision, ...overrides }];
    await assertRejected({ reviewer: "甲", decisions }, code, expectedArguments);
  }
  const anonymousRequest = createVoteRequest("", "罐耳", ACCEPTED);
  await assertRejected(anonymousRequest, "review-vote-invalid-reviewer", { max_chars: 40 });
  assert.equal(fixture.readFile("lex/votes.tsv"), "");
});

test("votes and withdrawals: are idempotent", async (t) => {
  const fixture = new ReviewFixture(t, ["罐耳"]);
  const { url } = await fixture.serveLexicon();
  const { rows } = await fetchJson(url, "votes", createVoteRequest("甲", "罐耳", ACCEPTED));
  const rejection = createVoteRequest("甲", "罐耳", REJECTED, rows[0].seen);
  await fetchJson(url, "votes", rejection);
  const { undo } = await fetchJson(url, "votes", rejection);
  assert.deepEqual(fixture.readAssessments(), { 罐耳: "rejected" });
  await fetchJson(url, "withdrawals", undo);
  await fetchJson(url, "withdrawals", undo);
  assert.deepEqual(fixture.readAssessments(), { 罐耳: "accepted" });
});

test("POST /api/votes: does not override a manual edit from a later revision", async (t) => {
  const fixture = new ReviewFixture(t, ["罐耳"]);
  const { url } = await fixture.serveLexicon();
  fixture.writeFile("lex/terms.tsv", "term\tstatus\n罐耳\trejected\n");
  const report = await fetchJson(url, "votes", createVoteRequest("甲", "罐耳", ACCEPTED));
  assert.deepEqual([report.overruled, report.undo], [["罐耳"], []]);
  assert.deepEqual(fixture.readAssessments(), { 罐耳: "rejected" });
});

test("server: reloads the config and the candidates, and keeps decisions", async (t) => {
  const fixture = new ReviewFixture(t, ["罐耳", "进行", "天轮"]);
  const { url } = await fixture.serveLexicon();
  await fetchJson(url, "votes", createVoteRequest("甲", "罐耳", ACCEPTED));
  await fetchJson(url, "votes", createVoteRequest("甲", "进行", REJECTED));

  fixture.writeCandidates(["进行", "闸瓦", "天轮", "閘瓦"]);
  fixture.writeFile("lex/lexicon.toml", 'types = ["PART"]');
  const listTerms = async (query) =>
    (await waitForRanking(url, query)).rows.map((row) => row.term).sort();
  assert.deepEqual(await listTerms(), ["天轮", "闸瓦"]);
  assert.deepEqual(await listTerms("status=accepted&limit=9"), ["罐耳"]);
  await fetchJson(url, "votes", createVoteRequest("甲", "闸瓦", { ...ACCEPTED, type: "PART" }));
  assert.equal(fixture.readAssessments().闸瓦, "accepted PART");
});

test("GET /api/terms: lists auto terms as pending, even if they are not candidates", async (t) => {
  const fixture = new ReviewFixture(t, ["罐耳"]);
  fixture.writeFile("lex/terms.tsv", "term\tstatus\n罐耳\tauto\n天轮\tauto\n");
  const { rows, progress } = await waitForRanking((await fixture.serveLexicon()).url);
  assert.deepEqual(
    rows.map(({ term, status, votes }) => [term, status, votes]),
    [
      ["罐耳", "pending", []],
      ["天轮", "pending", []],
    ],
  );
  assert.deepEqual(progress.counts, { pending: 2, accepted: 0, rejected: 0, conflict: 0 });
});

/** Returns a Lehmer generator of numbers in the range [0, 1). */
function createRandomGenerator(seed) {
  return () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
}

/**
 * Yields the requests of one simulated reviewer, each with the `statuses` that it produces. The
 * argument of `next` is the response to the previous request.
 */
function* generateRequests(reviewer, getRandomNumber) {
  for (let index = 0; ; index++) {
    const terms = ["轴", "绳"].map((suffix) => `${reviewer}${index}号${suffix}`);
    const createStatuses = ({ status }) => Object.fromEntries(terms.map((term) => [term, status]));
    const createVotes = (verdict, seen) => ({
      path: "votes",
      payload: { reviewer, decisions: terms.map((term) => ({ term, seen, verdict })) },
      statuses: createStatuses(verdict),
    });
    const { rows } = yield createVotes(ACCEPTED, 0);
    if (getRandomNumber() < 0.5) continue;
    const { undo } = yield createVotes(REJECTED, rows[0].seen);
    if (getRandomNumber() < 0.5) {
      yield { path: "withdrawals", payload: undo, statuses: createStatuses(ACCEPTED) };
    }
  }
}

/**
 * Sends the requests of `client` until the connection fails, and calls `onConfirmed` with the
 * statuses of each one that succeeds. As on the page, a failed request is the next to be sent.
 */
async function sendUntilDisconnected(url, client, onConfirmed) {
  for (;;) {
    const { path, payload, statuses } = client.pendingRequest;
    const report = await fetchJson(url, path, payload).catch((error) => {
      if (error instanceof assert.AssertionError) throw error;
    });
    if (!report) return;
    onConfirmed(statuses);
    client.pendingRequest = client.requests.next(report).value;
  }
}

test("server: loses no confirmed decision in 100 kills at random times", async (t) => {
  const fixture = new ReviewFixture(t, []);
  const confirmedStatuses = {};
  const clients = ["甲", "乙"].map((reviewer, index) => {
    const requests = generateRequests(reviewer, createRandomGenerator(20270 + index));
    return { requests, pendingRequest: requests.next().value };
  });
  const getRandomNumber = createRandomGenerator(5);
  for (let killCount = 0; killCount <= 100; killCount++) {
    const { url, kill } = await fixture.serveLexicon();
    const actual = fixture.readAssessments();
    // An unconfirmed request may have been saved, but only atomically.
    const expected = { ...confirmedStatuses };
    for (const { statuses } of clients.map((client) => client.pendingRequest)) {
      const [[term, status]] = Object.entries(statuses);
      if (actual[term] === status) Object.assign(expected, statuses);
    }
    assert.deepEqual(actual, expected, `after ${killCount} kills`);

    // Waits for the first confirmation, so that the kill interrupts writes even on a slow machine.
    const firstConfirmation = Promise.withResolvers();
    const recordConfirmation = (statuses) => {
      Object.assign(confirmedStatuses, statuses);
      firstConfirmation.resolve();
    };
    const disconnected = Promise.all(
      clients.map((client) => sendUntilDisconnected(url, client, recordConfirmation)),
    );
    await Promise.race([firstConfirmation.promise, disconnected]);
    await sleep(getRandomNumber() * 60);
    await kill();
    await disconnected;
  }
  const confirmedCount = Object.keys(confirmedStatuses).length;
  t.diagnostic(`${confirmedCount} terms confirmed`);
  assert.ok(confirmedCount >= 40);
});
