import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { feedbackPage, reportPage } from "../../../lib/tools/judge/report/html.ts";
import { launchBrowser, noBrowser } from "../../support/browser.ts";
import { cli } from "../../support/cli.ts";
import { newFolder } from "../../support/folder.ts";
import { HERE, judge, ONE_CASE, shell } from "./programs.ts";
import { resultOf, setupOf, TIE } from "./results.ts";

const MARKUP = `<img src=x onerror=alert(1)>&amp;"'`;
const NAME = `${MARKUP} 홍길동`;
const [PHONE, A4, DESKTOP] = [360, 718, 1280].map((width) => ({ width, height: 700 }));

const browser = noBrowser ? undefined : await launchBrowser();
afterAll(() => browser?.close());

async function open(html) {
  const page = await browser.newPage({ viewport: PHONE });
  onTestFinished(() => page.close());
  await page.goto(pathToFileURL(newFolder({ "page.html": html }).path("page.html")).href);
  return page;
}

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name }).click()]);
  return readFileSync(await download.path(), "utf8");
}

const testFile = () => newFolder({ test: ONE_CASE }).path("test");
const reportOf = (results, setup) =>
  reportPage(
    results,
    results.map(({ solution }) => solution),
    setup,
  );
const building = (width, height) =>
  `1\n${width} ${height}\n${`${".".repeat(width)}\n`.repeat(height).replace(".", "@")}`;
const wrongOn = (input) => resultOf("a", ["WA"], 1, { counterexample: { input, expected: "1\n", got: "2\n" } });

const colour = (locator, property) => locator.evaluate((element, name) => getComputedStyle(element)[name], property);

test.skipIf(noBrowser)(
  "the page shows solutions by tests, pictures and idle tests, with all output as text",
  async () => {
    const files = {
      "s/a": shell("read count; read width height; echo $((width == 3 ? 2 : 1))"),
      [`s/${NAME}`]: shell(
        `read count; read width height\n[ $width = 3 ] && echo 2 || cat <<'END'\n</pre>${MARKUP}\nEND`,
      ),
      "s/c.js": "syntax <error>",
      "tests/1.in": ONE_CASE,
      [`tests/2 ${MARKUP}.in`]: "1\n2 1\n@*\n",
    };
    const { folder } = await judge(files, ["s", "--html", "report.html"]);
    const address = pathToFileURL(folder.path("report.html")).href;
    const page = await browser.newPage({ viewport: PHONE });
    const problems = [];
    page.on("console", (message) => problems.push(message.text()));
    page.on("request", (request) => request.url() === address || problems.push(request.url()));
    await page.goto(address);

    const rows = await page.locator("#matrix tbody tr").all();
    expect(await Promise.all(rows.map((row) => row.locator(".badge, .test").allTextContents()))).toEqual([
      ["WA", "✓", "WA"],
      ["AC", "✓", "✓"],
      ["CE", "·", "·"],
    ]);
    expect(await page.locator("#caught-nobody li").allTextContents()).toEqual(["tests/1.in 0 of 2"]);
    expect(await page.locator("#caught-someone li").allTextContents()).toEqual([`tests/2 ${MARKUP}.in 1 of 2`]);

    await page.locator("#matrix").getByRole("link", { name: NAME }).click();
    expect(await page.locator(":target pre").allTextContents()).toEqual(["1\n1 1\n@", "1", `</pre>${MARKUP}`]);
    expect(await page.locator("section pre").last().textContent()).toContain("syntax <error>");
    expect(await page.locator("img").evaluateAll((images) => images.map((image) => image.naturalWidth > 100))).toEqual([
      true,
    ]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    expect(problems).toEqual([]);
  },
);

test.skipIf(noBrowser)("with 150 tests, each row tells who failed where, on any screen and on paper", async () => {
  const verdicts = [...Array(140).fill("AC"), "WA", "WA", "WA", "AC", "WA", "TLE"];
  const failing = Array.from({ length: 12 }, (_, at) =>
    resultOf(`${at}.py`, verdicts, 150, { counterexample: { ...TIE, got: "2".repeat(190) } }),
  );
  const unjudged = resultOf("x.py", [], 150, { verdict: null, error: { code: "outage", message: "no python3" } });
  const page = await open(await reportOf([...failing, unjudged], setupOf(150, testFile())));
  const row = page.locator("#row-12");
  expect(await row.locator("small").allTextContents()).toEqual([
    "First fails test-141.in",
    expect.stringMatching(/^On its counter-example it prints 2+… where IMPOSSIBLE is right/),
    "WA on 141–143, 145; TLE on 146; not run: 147–150",
  ]);
  expect(await page.locator("#row-13").innerText()).not.toContain("0");
  expect(await page.locator("#caught-nobody li").count()).toBe(141);
  expect(await page.locator(".setup").textContent()).toMatch(/format 5427, generated with seed 7.* 3 s and 100 MB/);

  for (const viewport of [PHONE, DESKTOP]) {
    await page.setViewportSize(viewport);
    await row.getByRole("link").click();
    await page.locator(":target").getByRole("link", { name: "Back to the table" }).click();
    for (const part of [page.locator("thead th").first(), row.locator("th"), row.locator(".badge")]) {
      const { x, y, width, height } = await part.boundingBox();
      expect(x >= 0 && y > -1 && x + width <= viewport.width && y + height <= viewport.height).toBe(true);
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
  }

  await page.emulateMedia({ colorScheme: "dark" });
  expect(await colour(page.locator("body"), "backgroundColor")).toBe("rgb(20, 23, 27)");
  await page.emulateMedia({ media: "print" });
  await page.setViewportSize(A4);
  expect(await colour(page.locator("body"), "color")).toBe("rgb(22, 25, 29)");
  expect(await colour(row.locator(".badge"), "color")).toBe("rgb(0, 0, 0)");
  const isCut = (all) => all.some((element) => element.scrollWidth > element.clientWidth);
  expect(await page.locator("html, .wide, pre").evaluateAll(isCut)).toBe(false);
});

test.skipIf(noBrowser)("a student's page says why in text, and offers the whole of what it cuts", async () => {
  const input = `1\n300 50\n${`${"#".repeat(300)}\n`.repeat(49)}${"@".padEnd(300, "#")}\n`;
  const counterexample = { input, expected: "1\n", got: "\ufeff1\n" };
  const page = await open(await feedbackPage(resultOf("a.py", ["WA"], 1, { counterexample }), "a", setupOf(1)));
  const text = await page.locator("body").innerText();
  expect(text).toContain("This display is cut to lines 1 to 40 of 52 and the first 200 characters of each line.");
  expect(text).toContain("The person starts on the edge, at row 49, column 0.");
  expect(text).toContain("\\u{feff}1");
  expect([await downloaded(page, "example.in"), await downloaded(page, "example.ans")]).toEqual([input, "1\n"]);

  const setup = setupOf(1, testFile());
  const slow = await open(await feedbackPage(resultOf("a.py", ["TLE"], 1), "a", setup));
  expect(await downloaded(slow, "test-1.in")).toBe(ONE_CASE);
});

describe.skipIf(noBrowser)("the teacher's report", () => {
  test("gives the reason for a crash or a limit in its row, as the table and the CSV file do", async () => {
    const sources = {
      crash: ["kill -SEGV $$", "SIGSEGV"],
      memory: ["head -c 100000000 /dev/zero | tail -c 90000000 | sleep 100", "more than 30 MB"],
      output: ["yes", "printed far more"],
      sleep: ["sleep 100", "sleeping"],
    };
    const folder = newFolder(Object.fromEntries(Object.entries(sources).map(([name, [text]]) => [name, shell(text)])));
    // The generated tests, since only they have a purpose that could take the reason's place.
    const args = [...Object.keys(sources), "--memory-limit", "30", "--html", "r.html", "--csv", "r.csv", ...HERE];
    const { stdout } = await cli(["judge", ...args], { cwd: folder.root });
    const page = await open(folder.text("r.html"));
    for (const rows of [
      await page.locator("#matrix tbody th").allTextContents(),
      stdout.trimEnd().split("\n").slice(-4),
      folder.text("r.csv").trimEnd().split("\r\n").slice(1),
    ]) {
      expect(rows).toEqual(Object.values(sources).map(([, reason]) => expect.stringContaining(reason)));
      expect(rows.join()).not.toContain("built to catch");
    }
  });

  test("shows the lines around a difference that comes late", async () => {
    const [input, expected] = [`99\n${"1 1\n@\n".repeat(99)}`, "1\n".repeat(99)];
    const counterexample = { input, expected, got: `${"1\n".repeat(69)}7\n${"1\n".repeat(29)}` };
    const page = await open(await reportOf([resultOf("a", ["WA"], 1, { counterexample })], setupOf(1)));
    const shown = await page.locator(".answers pre").allTextContents();
    expect(shown.map((text) => text.replaceAll("\n", ""))).toEqual(["11111111111", "11111711111"]);
    expect(await page.locator(".answers .cut").first().innerText()).toContain("lines 65 to 75 of 99");
  });

  test("offers the input of a TLE, which it holds once", async () => {
    const results = ["a", "b"].map((name) => resultOf(name, ["AC", "TLE"], 2));
    const page = await open(await reportOf(results, setupOf(2, testFile())));
    await page.locator("#solution-2 .downloads a").click();
    expect(await page.locator(":target a[download]").count()).toBe(2);
    expect(await downloaded(page, "test-2.in")).toBe(ONE_CASE);
  });

  test("gives each counter-example a name of its own", async () => {
    const files = { "s/ann/a": shell("echo 7"), "s/b&o/a": shell("echo 7") };
    const page = await open((await judge(files, ["s", "--html", "r.html"])).folder.text("r.html"));
    const names = [];
    for (const link of await page.getByRole("link", { name: "example.in" }).all()) {
      const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
      names.push(download.suggestedFilename());
    }
    expect(names).toEqual(["ann-a-counter-example.in", "b&o-a-counter-example.in"]);
  });

  test("never hides the focused link under its header", async () => {
    const results = Array.from({ length: 40 }, (_, at) => resultOf(`${at}`, [], 1, { verdict: "CE" }));
    const page = await open(await reportOf(results, setupOf(1)));
    await page.locator("#row-40 a").focus();
    const isOnTop = (link) => {
      const { x, y } = link.getBoundingClientRect();
      return document.elementFromPoint(x + 1, y + 1) === link;
    };
    for (let row = 39; row > 0; row--) {
      await page.keyboard.press("Shift+Tab");
      expect(await page.locator(`#row-${row} a:focus`).evaluate(isOnTop)).toBe(true);
    }
  });

  test("leaves room to read each row, and shows the tests' columns where that room remains", async () => {
    const page = await open(await reportOf([resultOf("a", Array(30).fill("AC"), 30)], setupOf(30)));
    for (const width of [1280, 1440, 1600]) {
      await page.setViewportSize({ width, height: 700 });
      expect((await page.locator("#row-1 th").boundingBox()).width).toBeGreaterThan(360);
    }
    expect(await page.locator("#row-1 .test").last().isVisible()).toBe(true);
  });
});

describe.skipIf(noBrowser)("a student's page", () => {
  test.each([
    [{ hint: "It solves the format 4179, and the tests are 5427. Try --format 4179." }, "the tests are 5427.\n"],
    [{ notes: ["judge cannot build the language of a.kt; --command can run it."] }, "language of a.kt.\n"],
    [{ verdict: null, error: { code: "no-solution", message: "a.kt; --command can run it" } }, "not judged: a.kt"],
    [{ verdict: null, error: { code: "outage", message: "no space; TMPDIR can name another" } }, "Ask your teacher"],
  ])("has no advice for the teacher with %j", async (fields, kept) => {
    const setup = { ...setupOf(1, testFile()), template: ["/home/teacher/run", "{}"] };
    const result = resultOf("a", ["WA"], 1, fields);
    const textOf = async (html) => (await open(html)).locator("body").innerText();
    const advice = /--\w+|TMPDIR|fire-escape|\/home\/teacher/g;
    const text = await textOf(await feedbackPage(result, "a", setup));
    expect([text.match(advice), text]).toEqual([null, expect.stringContaining(kept)]);
    expect(await textOf(await reportOf([result], setup))).toContain(
      fields.hint ?? fields.notes?.[0] ?? fields.error.message,
    );
  });

  test.each([3, 25])("shows a building of %i columns on a phone with cells that can be read", async (width) => {
    const page = await open(await feedbackPage(wrongOn(building(width, 3)), "a", setupOf(1)));
    expect(await page.locator("img").evaluate((image) => image.width / image.naturalWidth)).toBeGreaterThan(0.7);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
  });

  test.each([
    [100, 10, true],
    [190, 38, false],
    [300, 100, false],
  ])("with an input of %i × %i is printed on one sheet", async (width, height, hasGrid) => {
    const page = await open(await feedbackPage(wrongOn(building(width, height)), "a", setupOf(1)));
    await page.emulateMedia({ media: "print" });
    await page.setViewportSize(A4);
    expect(await page.locator(".input pre").isVisible()).toBe(hasGrid);
    expect((await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(1);
  });
});
