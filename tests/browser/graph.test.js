import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { REPOSITORY_ROOT, TestDirectory, openPage } from "./harness.js";

const SAMPLE_CASES = fs.readFileSync(path.join(REPOSITORY_ROOT, "tests/neo4j/cases.jsonl"), "utf8");

/** Runs `graph` on the JSON Lines in `cases`, with additional `flags`, and opens its page. */
async function openSearchPage(t, cases, ...flags) {
  const directory = new TestDirectory(t);
  directory.writeFile("cases.jsonl", cases);
  await directory.runCommand("graph", "cases.jsonl", "--out", "output", ...flags);
  const page = await openPage(t, directory.getFileUrl("output/index.html"));
  await waitUntilIdle(page);
  return page;
}

function waitUntilIdle(page) {
  return page.locator("main[aria-busy=false]").waitFor();
}

function getTexts(page, selector) {
  return page.locator(selector).allTextContents();
}

/** Enters `query`, and returns the symptom of each result. */
async function searchSymptoms(page, query) {
  await page.fill("#query", query);
  await waitUntilIdle(page);
  return page.locator(".result-symptom").allInnerTexts();
}

test("graph: shows a case with its measures and related cases", async (t) => {
  const page = await openSearchPage(t, SAMPLE_CASES, "--title", "<i>一车间");
  const [first, second, third] = SAMPLE_CASES.trim().split("\n").map(JSON.parse);
  assert.deepEqual(await getTexts(page, "h1, #status"), ["<i>一车间", "共 3 个案例"]);

  await t.test("search: normalizes the query and matches whole numbers", async () => {
    assert.equal((await searchSymptoms(page, "主軸有異響"))[0], second.symptom);
    assert.deepEqual(await getTexts(page, "#case-details mark"), ["主轴异响"]);
    assert.deepEqual(await searchSymptoms(page, "４０１"), [first.symptom]);
    assert.deepEqual(await searchSymptoms(page, "西门子 802d"), [third.symptom]);
    assert.deepEqual(await searchSymptoms(page, "冷却泵不出水"), []);
    assert.match(await page.innerText("#status"), /^没有找到/);
    assert.deepEqual(await searchSymptoms(page, "(.*["), []);
  });

  await t.test("details: separates unconfirmed items and shows text verbatim", async () => {
    await searchSymptoms(page, "主轴不转");
    assert.deepEqual(await getTexts(page, ".confirmed li"), ["皮带断裂", "更换皮带"]);
    assert.deepEqual(await getTexts(page, ".unconfirmed li"), ['=K7继电器"粘连"', "更换\n继电器"]);
    assert.deepEqual(await getTexts(page, ".locating-steps li"), [
      "试转",
      "查看 C:\\users\\",
      "试转",
    ]);
    assert.deepEqual(await getTexts(page, "dd"), [
      first.device,
      first.analysis,
      first.measure,
      "D:\\案例\\book.txt，第 3 行",
    ]);
  });

  await t.test("diagram: links to the cases with the same confirmed cause", async () => {
    await page.click(".node.related-case");
    await page.locator("h2", { hasText: second.symptom }).waitFor();
    await page.click(".node.cause");
    await waitUntilIdle(page);
    assert.deepEqual(await getTexts(page, ".result-symptom"), [first.symptom, second.symptom]);
    await page.click(".filter-chip");
    await waitUntilIdle(page);
    await page.getByLabel("数控系统").selectOption({ label: "SIEMENS 802D（1）" });
    await waitUntilIdle(page);
    assert.deepEqual(await getTexts(page, ".result-symptom"), [third.symptom]);
  });
});

test("graph: searches every chunk and shows more results on request", async (t) => {
  const lines = Array.from({ length: 3000 }, (_, index) => {
    const causes = [{ text: index % 3 === 0 ? "缺油" : "松动" }];
    return JSON.stringify({ symptom: `刀库出现${index}号报警`, causes });
  });
  const page = await openSearchPage(t, [...lines, '{"analysis": "油泵卡死"}'].join("\n"));
  assert.deepEqual(await getTexts(page, "h1, #status"), ["故障案例查询", "共 3,001 个案例"]);
  assert.deepEqual(await searchSymptoms(page, "油泵"), ["（未记录现象）油泵卡死"]);
  assert.equal((await searchSymptoms(page, "缺油"))[0], "刀库出现0号报警");
  assert.equal(await page.locator("select:visible").count(), 0);
  await searchSymptoms(page, "");
  assert.deepEqual(await getTexts(page, ".cause-bar"), ["松动2000 例", "缺油1000 例"]);
  assert.equal((await searchSymptoms(page, "2999报警"))[0], "刀库出现2999号报警");

  assert.equal((await searchSymptoms(page, "")).length, 20);
  await page.press("#query", "ArrowDown");
  await page.locator("h2", { hasText: "刀库出现1号报警" }).waitFor();
  await page.click("#show-more");
  await page.locator(".result").nth(39).waitFor();
});

test("graph: --lang en translates the interface, with plurals", async (t) => {
  const page = await openSearchPage(t, SAMPLE_CASES, "--lang", "en");
  assert.equal(await page.getAttribute("html", "lang"), "en");
  assert.deepEqual(await getTexts(page, "h1, #status"), ["Fault case search", "3 cases in total"]);
  const labels = await getTexts(page, "h3, h4, dt, small, b, #show-more");
  assert.doesNotMatch(labels.join(" "), /\p{sc=Han}/u);

  await page.getByLabel("System").selectOption({ label: "SIEMENS 802D (1)" });
  await waitUntilIdle(page);
  assert.deepEqual(await getTexts(page, "#status, .filter-chip span"), [
    "1 case",
    "System: SIEMENS 802D",
  ]);
});
