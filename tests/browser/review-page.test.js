// End-to-end tests of the review page in Chromium.

import assert from "node:assert/strict";
import { test } from "node:test";
import { formatMessage, openPage } from "./harness.js";
import { ReviewFixture, createVoteRequest, fetchJson } from "./review-fixture.js";

/** Opens the page and enters `reviewer` in the welcome dialog. */
async function openAsReviewer(t, url, reviewer = "张工") {
  const page = await openPage(t, url);
  await page.fill("#welcome input", reviewer);
  await page.keyboard.press("Enter");
  await page.waitForSelector("#progress");
  return page;
}

/** Presses the space-separated `keys` without delay, then waits until all changes are saved. */
async function pressKeys(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
  await page.waitForSelector("#save-status.saved");
}

function waitForText(page, selector, text) {
  return page.locator(selector).filter({ hasText: text }).first().waitFor();
}

async function waitForMessage(page, selector, key, variables) {
  await waitForText(page, selector, await formatMessage(page, key, variables));
}

function waitForProgress(page, reviewedCount, pendingCount) {
  const variables = { reviewed_count: reviewedCount, pending_count: pendingCount };
  return waitForMessage(page, "#progress", "progress", variables);
}

/** Clicks `term` in the queue and waits for its contexts. */
async function selectTerm(page, term) {
  await page.locator("#queue .term").getByText(term, { exact: true }).click();
  await waitForText(page, "#contexts mark", term);
}

test("shortcuts: accept, reject, set a type, skip and undo", async (t) => {
  const fixture = new ReviewFixture(t, ["罐耳", "进行", "天轮", "偏摆"]);
  const page = await openAsReviewer(t, (await fixture.serveLexicon()).url);
  await waitForMessage(page, "#contexts cite", "context-location", { file: "日志.txt", line: 1 });
  await pressKeys(page, "a x");
  assert.deepEqual(fixture.readAssessments(), { 罐耳: "accepted", 进行: "rejected" });
  assert.match(fixture.readFile("lex/votes.tsv"), /\tvote\t张工\t/);

  await pressKeys(page, "z z");
  assert.deepEqual(fixture.readAssessments(), {});
  // Repeats a vote before the server has confirmed its undo.
  await pressKeys(page, "3 z 3 ArrowDown");
  const thirdTerm = await page.textContent("#term");
  await pressKeys(page, "1");
  assert.deepEqual(fixture.readAssessments(), {
    罐耳: "accepted FLN",
    [thirdTerm]: "accepted FPN",
  });
  await waitForProgress(page, 2, 2);

  await selectTerm(page, "进行");
  await pressKeys(page, "x x");
  await waitForMessage(page, "#empty-state", "review-complete");
});

test("boundary keys: correct a term, and one undo withdraws both votes", async (t) => {
  const fixture = new ReviewFixture(t, [["度指示器失", "𠮷井深度指示器失灵。"]]);
  const page = await openAsReviewer(t, (await fixture.serveLexicon()).url);
  await waitForText(page, "#contexts mark", "度指示器失");
  await pressKeys(page, "q q q q w w p o o");
  assert.equal(await page.textContent("#contexts mark"), "深度指示器");
  await pressKeys(page, "3");
  assert.deepEqual(fixture.readAssessments(), {
    度指示器失: "rejected FLN 深度指示器",
    深度指示器: "accepted FLN",
  });
  await pressKeys(page, "z");
  assert.deepEqual(fixture.readAssessments(), {});
});

test("new term: is added from selected or typed text, with a canonical form and a note", async (t) => {
  const fixture = new ReviewFixture(t, [["衬垫", "𠮷井天轮衬垫磨损。"]], "");
  const page = await openAsReviewer(t, (await fixture.serveLexicon()).url);
  const { x, y, width, height } = await page.locator("#contexts mark").boundingBox();
  await page.mouse.move(x - width + 4, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width - 3, y + height / 2, { steps: 3 });
  await page.mouse.up();
  assert.equal(await page.textContent("#term"), "天轮衬垫");
  await page.fill("#new-type", "部件");
  await pressKeys(page, "Enter");
  assert.deepEqual(fixture.readAssessments(), { 天轮衬垫: "accepted 部件" });
  assert.equal(await page.textContent("#term"), "衬垫");

  await page.fill("#search", "大绳");
  await page.click("#queue .add-term");
  await pressKeys(page, "c");
  await page.keyboard.insertText("钢丝绳");
  await pressKeys(page, "Enter n a x Enter 1");
  assert.match(fixture.readFile("lex/terms.tsv"), /^大绳\taccepted\t部件\t钢丝绳\treview\tax$/m);
  assert.equal(fixture.readAssessments().钢丝绳, "accepted 部件");
});

test("similar terms: are decided and undone in bulk", async (t) => {
  const candidates = ["闸瓦磨损", "天轮", "衬垫磨损", "齿面磨损", "瓦磨损", "严重磨损"];
  const fixture = new ReviewFixture(t, candidates);
  const page = await openAsReviewer(t, (await fixture.serveLexicon()).url);
  await selectTerm(page, "闸瓦磨损");
  const similarTerms = await page.locator("#similar .term").allTextContents();
  assert.deepEqual(similarTerms.toSorted(), ["严重磨损", "衬垫磨损", "齿面磨损"]);
  await pressKeys(page, `b Shift+Digit${similarTerms.indexOf("严重磨损") + 1} 1`);
  assert.deepEqual(fixture.readAssessments(), {
    闸瓦磨损: "accepted FPN",
    衬垫磨损: "accepted FPN",
    齿面磨损: "accepted FPN",
  });
  await pressKeys(page, "z");
  assert.deepEqual(fixture.readAssessments(), {});
});

test("queue: order and suggested types update after decisions", async (t) => {
  const parts = "天轮 闸瓦 衬垫 齿面 轴套 销轴 罐耳 滚筒 链条 叶片 活塞 阀芯".split(" ");
  const candidates = parts.flatMap((part) => [`${part}磨损`, `${part}已经`]);
  const fixture = new ReviewFixture(t, candidates);
  const page = await openAsReviewer(t, (await fixture.serveLexicon()).url);
  for (const part of parts.slice(0, 4)) {
    await selectTerm(page, `${part}已经`);
    await pressKeys(page, "x");
    await selectTerm(page, `${part}磨损`);
    await pressKeys(page, "1");
  }
  await waitForText(page, "#queue", /阀芯磨损.*叶片已经/);
  await selectTerm(page, "阀芯磨损");
  await waitForMessage(page, "button.accept", "accept-as", { type: "故障现象" });
  await pressKeys(page, "Enter");
  assert.equal(fixture.readAssessments().阀芯磨损, "accepted FPN");
});

test("English page: searches, filters, shows coverage and switches language", async (t) => {
  const config = 'corpus = ["log.txt"]\ntypes = ["FLN", "FPN"]';
  const fixture = new ReviewFixture(t, ["减速器漏油", "减速器", "进行"], config);
  fixture.writeFile("lex/log.txt", "\n天轮异响，更换天轮。");
  fixture.writeFile("lex/terms.tsv", "term\ttype\n天轮\tFLN\n异响\tFPN\n更换\t\n");
  const { url } = await fixture.serveLexicon("--lang", "en", "--reviewer", "Li");
  const page = await openPage(t, url);
  await waitForText(page, "#coverage .coverage-row", /^FLN150\.0%$/);
  await waitForText(page, "#coverage .coverage-row", /^No type125\.0%$/);

  await page.fill("#search", "減速器");
  await waitForMessage(page, "nav", "match-count", { count: 2 });
  assert.deepEqual(await page.locator("#queue .term").allTextContents(), ["减速器", "减速器漏油"]);
  await pressKeys(page, "Escape");
  await waitForMessage(page, "nav", "match-count", { count: 3 });
  await page.click(".tabs .accepted");
  const untypedLabel = await formatMessage(page, "no-type");
  for (const [label, term] of Object.entries({ FPN: "异响", [untypedLabel]: "更换" })) {
    await page.selectOption("nav select", { label });
    await waitForText(page, "#queue", new RegExp(`^✓${term}(FPN)?$`));
    // The term is not a candidate, so its context comes from the corpus.
    await waitForText(page, "#contexts mark", term);
    await waitForMessage(page, "#contexts cite", "context-location", { file: "log.txt", line: 2 });
  }

  await page.click("header a");
  await waitForText(page, "h1", "术语审核");
});

test("terms: formula, number and markup syntax is treated as text", async (t) => {
  const terms = ["=K7继电器", "-Z轴", "+24V电源", "0401", "1E10", "3-1", "<b>罐耳", "A&B#1%阀"];
  const fixture = new ReviewFixture(t, terms);
  const reviewer = "</script><b>张工";
  const page = await openPage(t, (await fixture.serveLexicon("--reviewer", reviewer)).url);
  for (const term of terms) {
    await selectTerm(page, term);
    assert.equal(await page.textContent("#term"), term);
    assert.equal(await page.textContent("#contexts p"), `检查${term}，未见异常。`);
    await pressKeys(page, "0");
  }
  assert.equal(await page.textContent(".reviewer"), reviewer);
  const expected = Object.fromEntries(terms.map((term) => [term, "accepted"]));
  assert.deepEqual(fixture.readAssessments(), expected);
});

test("conflict: arises from different votes, and is resolved once it is displayed", async (t) => {
  const fixture = new ReviewFixture(t, ["衬垫磨偏", "罐耳"]);
  const { url } = await fixture.serveLexicon("--host", "127.0.0.1");
  const page = await openAsReviewer(t, url, "乙");
  await selectTerm(page, "衬垫磨偏");
  const postOtherVote = (term, verdict) =>
    fetchJson(url, `votes${new URL(url).search}`, createVoteRequest("甲", term, verdict));
  await postOtherVote("衬垫磨偏", { status: "accepted", type: "FPN" });
  await postOtherVote("罐耳", { status: "accepted" });
  await pressKeys(page, "2 ArrowDown");
  await waitForMessage(page, "#toast", "vote-conflict", { term: "衬垫磨偏" });
  assert.deepEqual(fixture.readAssessments(), { 衬垫磨偏: "conflict", 罐耳: "accepted" });

  await page.click(".tabs .conflict");
  await waitForText(page, "#votes.has-conflict", /甲已接受故障现象乙已接受故障原因/);
  await pressKeys(page, "1");
  assert.equal(fixture.readAssessments().衬垫磨偏, "accepted FPN");
  await pressKeys(page, "z");
  assert.equal(fixture.readAssessments().衬垫磨偏, "conflict");
});

test("unsaved decision: is reported, and is saved after the server restarts", async (t) => {
  const fixture = new ReviewFixture(t, ["罐耳", "天轮"]);
  const { url, kill } = await fixture.serveLexicon();
  const page = await openAsReviewer(t, url);
  await selectTerm(page, "罐耳");
  // Kills the server while the request is in flight.
  await page.route("**/api/votes?*", (route) => kill().then(() => route.continue()), { times: 1 });
  await page.keyboard.press("a");
  await waitForMessage(page, "#error-banner", "unsaved-terms", { terms: "罐耳" });
  assert.equal(await page.textContent("#save-status"), await formatMessage(page, "saving"));
  assert.equal(await page.locator("#queue .accepted").count(), 0);

  const { port } = new URL(url);
  const otherFixture = new ReviewFixture(t, ["罐耳"]);
  const otherServer = await otherFixture.serveLexicon("--port", port);
  await page.waitForSelector("#error-banner[data-code=web-api-lexicon-mismatch]");
  await otherServer.kill();
  assert.deepEqual([fixture.readAssessments(), otherFixture.readAssessments()], [{}, {}]);

  await fixture.serveLexicon("--port", port);
  await page.waitForSelector("#save-status.saved");
  assert.deepEqual(fixture.readAssessments(), { 罐耳: "accepted" });
});

test("invalid terms.tsv: is reported in the page's language until it is corrected", async (t) => {
  const fixture = new ReviewFixture(t, ["罐耳"]);
  const page = await openAsReviewer(t, (await fixture.serveLexicon()).url);
  fixture.writeFile("lex/terms.tsv", "term\tstatus\n天轮\tperhaps\n");
  await waitForText(page, "#error-banner[data-code=termbase-invalid-line]", /terms\.tsv.*2 行/);
  fixture.writeFile("lex/terms.tsv", "term\tstatus\n天轮\taccepted\n");
  await waitForProgress(page, 1, 1);
  await pressKeys(page, "x");
  assert.deepEqual(fixture.readAssessments(), { 天轮: "accepted", 罐耳: "rejected" });
});

test("queue: reloads after the lexicon directory is restored to an earlier revision", async (t) => {
  const fixture = new ReviewFixture(t, ["罐耳", "天轮"]);
  const originalTerms = fixture.readFile("lex/terms.tsv");
  const page = await openAsReviewer(t, (await fixture.serveLexicon()).url);
  await pressKeys(page, "a a");
  fixture.writeFile("lex/votes.tsv", "");
  fixture.writeFile("lex/terms.tsv", originalTerms);
  await waitForProgress(page, 0, 2);
  await selectTerm(page, "罐耳");
  await pressKeys(page, "x");
  await waitForText(page, "#queue .rejected", "罐耳");
});

test("concurrent writes: two browsers and a command lose no decision", async (t) => {
  const generateTerms = (suffix, length) =>
    Array.from({ length }, (_, index) => `${index}号${suffix}`);
  const acceptedTerms = generateTerms("轴", 30);
  const rejectedTerms = generateTerms("绳", 30);
  const addedTerms = generateTerms("阀", 10);
  const fixture = new ReviewFixture(t, [...acceptedTerms, ...rejectedTerms]);
  const { url } = await fixture.serveLexicon();
  const pages = [await openAsReviewer(t, url, "甲"), await openAsReviewer(t, url, "乙")];
  for (const [page, query] of [
    [pages[0], "轴"],
    [pages[1], "绳"],
  ]) {
    await page.fill("#search", query);
    await waitForMessage(page, "nav", "match-count", { count: 30 });
    await pressKeys(page, "Enter");
  }
  const addTerms = async () => {
    for (const term of addedTerms) {
      fixture.writeFile("list.txt", term);
      await fixture.runCommand("add", "lex", "list.txt");
    }
  };
  const repeatKey = (page, key) => pressKeys(page, Array(30).fill(key).join(" "));
  await Promise.all([repeatKey(pages[0], "3"), repeatKey(pages[1], "x"), addTerms()]);

  const expected = [
    ...acceptedTerms.map((term) => [term, "accepted FLN"]),
    ...rejectedTerms.map((term) => [term, "rejected"]),
    ...addedTerms.map((term) => [term, "accepted"]),
  ];
  assert.deepEqual(fixture.readAssessments(), Object.fromEntries(expected));
  for (const page of pages) await waitForProgress(page, 70, 0);
});
