import assert from "node:assert/strict";
import { test } from "node:test";
import { TestDirectory, formatMessage, openPage } from "./harness.js";

const MARKUP_TERM = "</script><b>罐耳";

/** Renders the map of a lexicon with five accepted terms, and opens it. */
async function openTermMap(t) {
  const directory = new TestDirectory(t);
  const terms = ["闸盘\tFLN", "闸瓦\tFLN", "漏油\tFPN", "闸盘漏油\tFPN", `${MARKUP_TERM}\t`];
  const rows = terms.map((term) => `${term}\taccepted\n`).join("");
  directory.writeFile("lex/terms.tsv", `term\ttype\tstatus\n${rows}米饭\t\trejected\n`);
  directory.writeFile(
    "lex/lexicon.toml",
    'types = [{ name = "FLN", display = "故障部位" }, "FPN"]\n',
  );
  directory.writeFile(
    "public.vec",
    `闸盘 1 0 0\n闸瓦 0.8 0.6 0\n漏油 0 0 1\n米饭 0 1 1\n${MARKUP_TERM} 0 1 0\n`,
  );
  await directory.runCommand("compile", "lex", "--vectors", "public.vec");
  await directory.runCommand("embed", "lex", "--no-train", "--map", "map.html");
  return openPage(t, directory.getFileUrl("map.html"));
}

test("map: plots terms by type, and supports search, selection and zoom", async (t) => {
  const page = await openTermMap(t);
  const visiblePoints = page.locator("circle:visible");
  const readListedTerms = () => page.locator("#term-list button").allTextContents();

  assert.equal(await visiblePoints.count(), 5);
  assert.equal(await page.locator("circle.composed").textContent(), "闸盘漏油 · FPN");
  assert.deepEqual(await page.locator("#legend button").allTextContents(), [
    "故障部位2",
    "FPN2",
    `${await formatMessage(page, "untyped")}1`,
  ]);
  assert.equal(await page.locator("b").count(), 0);

  await page.locator("#legend button", { hasText: "FPN" }).click();
  assert.equal(await visiblePoints.count(), 3);

  await page.fill("#search", "闸盘");
  assert.deepEqual(await readListedTerms(), ["闸盘", "闸盘漏油"]);
  await page.keyboard.press("Enter");
  assert.deepEqual((await readListedTerms()).slice(0, 2), ["闸瓦0.80", "闸盘漏油0.71"]);

  await page.locator("circle", { hasText: MARKUP_TERM }).click();
  assert.equal(await page.textContent("#list-heading"), `${MARKUP_TERM} · No type`);

  const otherPoint = page.locator("circle", { hasText: "闸瓦" });
  const initialTransform = await otherPoint.getAttribute("transform");
  await page.mouse.wheel(0, -10);
  await page.waitForSelector(`circle[transform="${initialTransform}"]`, { state: "detached" });
  await page.dblclick("#map", { position: { x: 3, y: 3 } });
  assert.equal(await otherPoint.getAttribute("transform"), initialTransform);
  assert.deepEqual(await readListedTerms(), []);
});

test("map: follows the browser's language", async (t) => {
  const page = await openTermMap(t);
  assert.equal(await page.getAttribute("html", "lang"), "en");

  await page.addInitScript(() => Object.defineProperty(navigator, "language", { value: "zh-TW" }));
  await page.reload();
  assert.equal(await page.getAttribute("html", "lang"), "zh-CN");
  assert.equal(await page.locator("#legend button").last().textContent(), "无类型1");
});
