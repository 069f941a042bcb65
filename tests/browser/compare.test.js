import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { REPOSITORY_ROOT, TestDirectory, openPage } from "./harness.js";

/** Returns a line of doccano JSON Lines. Each of `labels` is `[start, end, type]`. */
function formatRecord(text, ...labels) {
  return `${JSON.stringify({ text, label: labels })}\n`;
}

/** Compares three models on two test texts, and opens the report page in `language`. */
async function openComparisonPage(t, language) {
  const directory = new TestDirectory(t);
  directory.writeFile(
    "train.jsonl",
    formatRecord("主轴断裂", [0, 2, "FLN"]) + formatRecord("齿轮漏油", [0, 2, "FLN"]),
  );
  directory.writeFile(
    "test.jsonl",
    formatRecord("𠮷<b>主轴承断裂", [4, 7, "FLN"]) + formatRecord("齿轮抖动", [0, 2, "FLN"]),
  );
  directory.writeFile("lex/terms.tsv", "term\ttype\n主轴\tFLN\n齿轮\tFLN\n");
  await directory.runCommand(
    ..."compare --train train.jsonl --dev train.jsonl --test test.jsonl --lexicon lex".split(" "),
    ..."--models lexicon,bert-crf,adapter --epochs 3 --out out".split(" "),
    ...["--bert", path.join(REPOSITORY_ROOT, "tests/peers/fixture/bert"), "--lang", language],
  );
  return openPage(t, directory.getFileUrl("out/comparison.html"));
}

test("compare: shows scores, learning curves and escaped mismatches", async (t) => {
  const page = await openComparisonPage(t, "en");

  const scoreCells = page.locator("#scores tr", { hasText: "Lexicon alone (lex)" }).locator("td");
  assert.match(await scoreCells.nth(3).innerText(), /^50\.0\n0\.0\D+100\.0$/);
  assert.match(await scoreCells.last().innerText(), /^0\.0\n/);
  assert.equal(await page.locator("#epochs circle").count(), 6);

  const mismatches = page.locator("#mismatches details").first();
  await mismatches.getByText("Wrong boundary: 1").click();
  assert.equal(await mismatches.locator(".expected").innerText(), "𠮷<b>主轴承断裂");
  assert.deepEqual(await mismatches.locator("mark").allInnerTexts(), ["主轴承", "主轴"]);
});

test("compare: has no English text in Chinese", async (t) => {
  const page = await openComparisonPage(t, "zh");

  assert.equal(await page.locator("html").getAttribute("lang"), "zh-CN");
  const text = (await page.locator("h1, section").allTextContents()).join("\n");
  // `lex` is the name of the lexicon.
  assert.deepEqual(new Set(text.match(/[a-z]{2,}/g)), new Set(["lex"]));
});
