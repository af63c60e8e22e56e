import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launchBrowser, noBrowser } from "../../support/browser.ts";
import { cli } from "../../support/cli.ts";
import { newFolder } from "../../support/folder.ts";
import { fileOf, simulate } from "../../support/oracle.ts";
import { hall, maze, snake } from "./buildings.ts";

const CORRIDOR = ["#########", "#*..@....", "#########"];
const MARKUP_NAME = `<b>&"'.in`;

const isBurning = ([red, , blue]) => red > blue + 50;
const isBlue = ([red, , blue]) => blue > red + 50;

describe.skipIf(noBrowser)("in a browser", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  // A new tab costs Chromium more than most tests do, so the tests of one device share theirs.
  const tabs = new Map();
  async function tabFor(device) {
    const key = JSON.stringify(device);
    if (!tabs.has(key)) {
      tabs.set(key, await browser.newPage(device));
      await tabs.get(key).clock.install();
    }
    return tabs.get(key);
  }

  /** From now until the end of the test, the page's time only passes by `clock.runFor`. */
  async function stopClock(page) {
    await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 600_000);
    onTestFinished(() => page.clock.resume());
  }

  /** Opens what the built command writes. Any error, and any request for something else, fails the test. */
  async function open(rows, { name = "a.in", kind = "html", ...device } = {}) {
    const folder = newFolder({ [name]: fileOf([rows]) });
    expect((await cli(["explain", name, `--${kind}`, `out.${kind}`], { cwd: folder.root })).status).toBe(0);
    const address = pathToFileURL(folder.path(`out.${kind}`)).href;
    const page = await tabFor(device);
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on("request", (request) => request.url() === address || problems.push(request.url()));
    onTestFinished(() => {
      for (const event of ["pageerror", "console", "request"]) page.removeAllListeners(event);
      expect(problems).toEqual([]);
    });
    await page.goto(address);
    if (kind === "html") await page.getByText("0 s of").waitFor();
    return page;
  }

  const status = (page) => page.textContent("#status");
  const second = async (page) => Number(await page.inputValue("#second"));

  /** Points at the map, `right` pixels from its centre, and gives the colour there. */
  async function pointAt(page, right = 0) {
    const { x, y, width, height } = await page.locator("#map").boundingBox();
    const [left, top] = [width / 2 + right, height / 2];
    await page.mouse.move(x + left, y + top);
    return page.$eval("#map", (map, at) => [...map.getContext("2d").getImageData(...at, 1, 1).data], [left, top]);
  }

  test("the slider moves the fire and the person", async () => {
    const page = await open(CORRIDOR);
    const twoCellsLeft = -144;
    expect(await status(page)).toBe("0 s of 7 s. The person is in row 1, column 4.");
    expect(isBlue(await pointAt(page))).toBe(true);
    expect(isBurning(await pointAt(page, twoCellsLeft))).toBe(false);
    await page.fill("#second", "1");
    expect(await status(page)).toContain("row 1, column 5");
    expect(isBurning(await pointAt(page, twoCellsLeft))).toBe(true);
    await page.fill("#second", "5");
    expect(await status(page)).toContain("got out at 5 s");
  });

  test("plays, pauses, stops at the end and starts again", async () => {
    const page = await open(hall(60, 3));
    await stopClock(page);
    await page.selectOption("#speed", "1");
    await page.getByRole("button", { name: "Play" }).click();
    await page.clock.runFor(2500);
    expect(await second(page)).toBe(2);
    await page.getByRole("button", { name: "Pause" }).click();
    await page.clock.runFor(2000);
    expect(await second(page)).toBe(2);
    await page.selectOption("#speed", "20");
    await page.getByRole("button", { name: "Play" }).click();
    await page.clock.runFor(4000);
    expect([await second(page), await page.textContent("#play")]).toEqual([61, "Play"]);
    await page.keyboard.press("Space");
    expect([await second(page), await page.textContent("#play")]).toEqual([0, "Pause"]);
  });

  test.each(["body", "#second", "#play", "#speed", "#zoom-in"])(
    "each key acts once, with the focus on %s",
    async (focused) => {
      const page = await open(hall(60, 3));
      await page.focus(focused);
      const seconds = [];
      for (const key of ["ArrowLeft", "ArrowRight", "Shift+ArrowRight", "ArrowLeft", "End", "ArrowRight", "Home"]) {
        await page.keyboard.press(key);
        seconds.push(await second(page));
      }
      expect(seconds).toEqual([0, 1, 11, 10, 61, 61, 0]);
      await stopClock(page);
      await page.keyboard.press("Space");
      expect(await page.textContent("#play")).toBe("Pause");
    },
  );

  test("shows a cell's times on hover", async () => {
    const page = await open(CORRIDOR);
    await pointAt(page, 72);
    expect(await page.innerText("#tip")).toBe("row 1, column 5\nfire: 4 s\nperson: 1 s");
    await pointAt(page, -144);
    expect(await page.innerText("#tip")).toContain("person: 2 s, too late");
    await pointAt(page, 500);
    expect(await page.isVisible("#tip")).toBe(false);
  });

  test("plays the closest call until the fire catches the person", async () => {
    const page = await open(["#######", "#@...*.", "#######"]);
    expect(await page.textContent("header")).toMatch(/IMPOSSIBLE.*closest call is the exit at row 1, column 6/s);
    await page.keyboard.press("End");
    expect(await status(page)).toContain("The fire caught the person at 3 s, in row 1, column 2");
  });

  test("plays a route of half a million steps, and zooms and moves to single cells", async () => {
    const rows = snake(1000);
    const page = await open(rows);
    await page.keyboard.press("End");
    expect(await status(page)).toContain(`got out at ${simulate(rows).toLocaleString("en")} s`);
    const columnAt = async (right) => {
      await pointAt(page, right);
      return Number(/column (\d+)/.exec(await page.innerText("#tip"))[1]);
    };
    await page.fill("#second", "250000");
    for (let times = 0; times < 9; times++) await page.keyboard.press("+");
    const column = await columnAt(-36);
    expect(await columnAt(36)).toBe(column + 1);
    await page.mouse.down();
    await pointAt(page, 36 - 3 * 72);
    await page.mouse.up();
    expect(await columnAt(36)).toBe(column + 4);
    await page.keyboard.press("0");
    expect(await columnAt(100)).toBeGreaterThan(600);
  });

  test.each([
    [1, 1],
    [100_000, 1],
    [1, 100_000],
  ])("draws a building of %i × %i", async (width, height) => {
    const page = await open(hall(width, height));
    expect(isBlue(await pointAt(page))).toBe(true);
  });

  const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };
  const placeIn = (text) => /row (\d+), column (\d+)/.exec(text).slice(1).map(Number);
  async function cellAt(page, right = 0) {
    await pointAt(page, right);
    expect(await page.isVisible("#tip")).toBe(true);
    return placeIn(await page.innerText("#tip"));
  }
  const cellsAcross = async (page) => (await cellAt(page, 100))[1] - (await cellAt(page, -100))[1];

  test("the wheel keeps the cell under the pointer, and a resize keeps the zoom", async () => {
    // A tab of its own, because it is resized.
    const page = await open(hall(1000, 1000), { viewport: { width: 1280, height: 720 } });
    const [, aimed] = await cellAt(page, 150);
    for (let turns = 0; turns < 8; turns++) await page.mouse.wheel(0, -500);
    await expect.poll(() => cellsAcross(page)).toBeLessThan(5);
    expect((await cellAt(page, 150))[1]).toBe(aimed);
    const middle = await cellAt(page);
    await page.setViewportSize({ width: 900, height: 800 });
    await expect.poll(() => page.$eval("#map", (map) => map.width)).toBe(900);
    expect([await cellAt(page), await cellsAcross(page)]).toEqual([middle, expect.toBeOneOf([2, 3])]);
  });

  test("one control goes to the person, and the zoomed view then follows them", async () => {
    const page = await open(snake(200));
    await page.getByRole("button", { name: "Go to the person" }).click();
    expect(await cellAt(page)).toEqual(placeIn(await status(page)));
    await page.fill("#second", "5000");
    const [[row, column], [middleRow, middleColumn]] = [placeIn(await status(page)), await cellAt(page)];
    expect(row).toBeGreaterThan(40);
    expect([Math.abs(row - middleRow) < 9, Math.abs(column - middleColumn) < 20]).toEqual([true, true]);
  });

  /** Steps on until the view has had to move, which leaves the person near its edge. */
  async function followPerson(page, second) {
    await page.keyboard.press("p");
    await page.fill("#second", String(second));
  }

  /** Whether the map holds a patch of the person's colour that is wider than the route's line. */
  const showsPerson = (page) =>
    page.$eval("#map", (map) => {
      const { width, height } = map;
      const pixels = new Uint32Array(map.getContext("2d").getImageData(0, 0, width, height).data.buffer);
      const patch = [-5, 0, 5].flatMap((down) => [-5, 0, 5].map((right) => down * width + right));
      return pixels.some((_, at) => patch.every((offset) => pixels[at + offset] === 0xffd0570b));
    });

  test("+ keeps the person whom the view follows", async () => {
    const page = await open(snake(200));
    await followPerson(page, 60);
    for (const key of "--") await page.keyboard.press(key);
    await page.fill("#second", "150");
    for (const key of "+++") await page.keyboard.press(key);
    expect([await cellsAcross(page), await showsPerson(page)]).toEqual([expect.toBeOneOf([2, 3]), true]);
  });

  test("+ from the whole view keeps the person in view, at any second", async () => {
    const page = await open(maze(1001));
    const end = simulate(maze(1001));
    // Among small cells the person is too small to tell from the route by colour, but is the only circle.
    await page.$eval("#map", (map) => {
      const context = map.getContext("2d");
      const { arc } = context;
      context.arc = (x, y, ...rest) => {
        map.showsPerson = x > 0 && y > 0 && x < map.clientWidth && y < map.clientHeight;
        arc.call(context, x, y, ...rest);
      };
    });
    const lost = [];
    for (const second of [0, 0.2, 0.4, 0.6, 0.8, 1].map((part) => Math.round(part * end))) {
      await page.keyboard.press("0");
      await page.fill("#second", String(second));
      for (let presses = 1; presses <= 7; presses++) {
        await page.keyboard.press("+");
        if (!(await page.$eval("#map", (map) => map.showsPerson))) lost.push({ second, presses });
      }
    }
    expect(lost).toEqual([]);
  });

  test("the map and its tooltip agree after each change of the screen's density or the browser's zoom", async () => {
    const page = await open(CORRIDOR, { viewport: { width: 1200, height: 800 } });
    const screen = await page.context().newCDPSession(page);
    for (const [deviceScaleFactor, width, height] of [
      [2, 1200, 800],
      [1.25, 1200, 800],
      [1.5, 1000, 667],
      [1, 1000, 667],
    ]) {
      await screen.send("Emulation.setDeviceMetricsOverride", { deviceScaleFactor, width, height, mobile: false });
      await page.keyboard.press("Home");
      await expect.poll(() => page.$eval("#map", (map) => map.width)).toBe(width * deviceScaleFactor);
      expect(await cellAt(page)).toEqual([1, 4]);
      const middle = await page.$eval("#map", (map) => [
        ...map.getContext("2d").getImageData(map.width / 2, map.height / 2, 1, 1).data,
      ]);
      expect(middle).toEqual([11, 87, 208, 255]);
    }
  });

  test.each([
    ["the whole view", "0", "100"],
    ["a close view", "p", "1"],
  ])("a speed that was chosen in %s stays through zooms and another play", async (_, view, speed) => {
    const page = await open(snake(200));
    await stopClock(page);
    await page.keyboard.press(view);
    await page.selectOption("#speed", speed);
    for (const key of ["p", "-", "0", "+", "p", "End", "Space"]) {
      await page.keyboard.press(key);
      expect(await page.inputValue("#speed"), key).toBe(speed);
    }
    await page.clock.runFor(1100);
    expect(Math.round((await second(page)) / speed)).toBe(1);
  });

  test.each([
    [480, PHONE],
    [568, PHONE],
    [256, { viewport: { width: 320, height: 256 } }],
  ])("at 320 × %i px the map and the controls fit, however long the text is", async (height, device) => {
    const page = await open(["#######", "#@...*.", "#######"], { name: `${"long-".repeat(12)}name.in`, ...device });
    onTestFinished(() => page.setViewportSize(device.viewport));
    await page.setViewportSize({ width: 320, height });
    const boxes = await page.$$eval("button, select, input, #map", (elements) =>
      elements.map((element) => ({ id: element.id, ...element.getBoundingClientRect().toJSON() })),
    );
    expect(boxes.filter((box) => box.left < 0 || box.top < 0 || box.right > 320 || box.bottom > height)).toEqual([]);
    const map = boxes.find(({ id }) => id === "map");
    expect([map.width, map.height >= height / 2]).toEqual([320, true]);
  });

  test("a zoom by key in the middle of a drag does not make the view jump", async () => {
    const page = await open(hall(200, 200));
    await page.keyboard.press("p");
    await pointAt(page);
    await page.mouse.down();
    await pointAt(page, -120);
    await page.keyboard.press("-");
    await pointAt(page, -150);
    await page.mouse.up();
    expect(await cellAt(page)).toEqual([100, 103]);
  });

  test("turning the phone keeps the person whom the view follows", async () => {
    const page = await open(snake(200), PHONE);
    onTestFinished(() => page.setViewportSize(PHONE.viewport));
    await followPerson(page, 4000);
    for (const [width, height, second] of [
      [900, 320, 4100],
      [320, 640, 4110],
    ]) {
      const before = await page.$eval("#map", (map) => map.width);
      await page.setViewportSize({ width, height });
      await page.waitForFunction((before) => document.querySelector("#map").width !== before, before);
      expect(await showsPerson(page)).toBe(true);
      await page.fill("#second", String(second));
    }
  });

  test("a close view plays slowly, and its tooltip names the cell that it brings under the pointer", async () => {
    const page = await open(snake(200));
    await followPerson(page, 2000);
    const before = await cellAt(page);
    await page.$eval("#second", (slider) => Object.assign(slider, { value: 5000 }).dispatchEvent(new Event("input")));
    const shown = placeIn(await page.innerText("#tip"));
    await pointAt(page, 100);
    expect(shown).toEqual(await cellAt(page));
    expect(shown).not.toEqual(before);
    const speeds = [await page.inputValue("#speed")];
    for (const key of "+0") {
      await page.keyboard.press(key);
      speeds.push(await page.inputValue("#speed"));
    }
    expect(speeds).toEqual(["5", "5", "2000"]);
  });

  test("Person shows times that are large, at full width and not crossed by the route", async () => {
    const page = await open(snake(600));
    // The route turns down here, through the middle of a time of six digits.
    await page.fill("#second", "150346");
    await page.$eval("#map", (map) => {
      const context = map.getContext("2d");
      const { fillText, clearRect } = context;
      context.fillText = (text, x, y, room) => {
        map.times.push({ x, y, room, width: context.measureText(text).width, size: Number.parseFloat(context.font) });
        fillText.call(context, text, x, y, room);
      };
      context.clearRect = (...box) => {
        map.times = [];
        clearRect.call(context, ...box);
      };
    });
    await page.keyboard.press("p");
    const times = await page.$eval("#map", (map) =>
      map.times.map((time) => {
        const { data } = map.getContext("2d").getImageData(time.x, time.y, time.width, 10);
        return { ...time, isCrossed: new Uint32Array(data.buffer).includes(0xffd0570b) };
      }),
    );
    expect(await status(page)).toMatch(/column (1|598)\./);
    expect(times.length).toBeGreaterThan(20);
    expect(times.filter(({ size, width, room, isCrossed }) => size < 12 || width > room || isCrossed)).toEqual([]);
  });

  test("on a phone held either way, the map and every control are on the screen, and fit a finger", async () => {
    const page = await open(snake(600), PHONE);
    onTestFinished(() => page.setViewportSize(PHONE.viewport));
    for (const [width, height] of [
      [568, 280],
      [915, 412],
      [320, 568],
    ]) {
      await page.setViewportSize({ width, height });
      const boxes = await page.$$eval("button, select, input, #map", (elements) =>
        elements.map((element) => ({ id: element.id, ...element.getBoundingClientRect().toJSON() })),
      );
      const isOnScreen = (box) => box.left >= 0 && box.top >= 0 && box.right <= width && box.bottom <= height;
      expect(boxes.filter((box) => !isOnScreen(box) || box.height < 44)).toEqual([]);
      expect(boxes.filter(({ id, width }) => ["map", "second"].includes(id) && width >= 240)).toHaveLength(2);
    }
  });

  test.each([
    ["all", snake(600)],
    ["a fifth", snake(400).map((row) => row.padStart(1200, "#").padEnd(2000, "#"))],
  ])("where the route fills %s of the whole view, the burnt part looks burnt", async (_, rows) => {
    const page = await open(rows);
    const end = Number(await page.getAttribute("#second", "max"));
    const burning = [];
    for (const part of [0.4, 0.6, 1]) {
      await page.fill("#second", String(Math.round(part * end)));
      burning.push(isBurning(await pointAt(page)));
    }
    expect(burning).toEqual([false, true, true]);
  });

  test("on a phone, a pinch and the buttons zoom, and a tap steps one second", async () => {
    const page = await open(hall(1000, 3), PHONE);
    const whole = await cellsAcross(page);
    const { y, height } = await page.locator("#map").boundingBox();
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...xs) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ id, x, y: y + height / 2 })) });
    await touch("touchStart", 140, 180);
    for (const reach of [40, 60, 80]) await touch("touchMove", 160 - reach, 160 + reach);
    await touch("touchEnd");
    expect(whole / (await cellsAcross(page))).toBeCloseTo(4, 0);
    await page.tap("#zoom-in");
    expect(whole / (await cellsAcross(page))).toBeCloseTo(8, 0);
    for (const button of ["#forward", "#forward", "#back"]) await page.tap(button);
    expect(await second(page)).toBe(1);
  });

  test.each([320, 360])("at %i px nothing is cut off", async (width) => {
    const page = await open(snake(600), { ...PHONE, viewport: { width, height: 640 } });
    await page.fill("#second", "150000");
    await pointAt(page);
    const cut = await page.$$eval("button, select, input, output, li, #tip", (elements) =>
      elements.flatMap((element) => {
        const { left, right } = element.getBoundingClientRect();
        const isWhole =
          left >= 0 && right <= document.body.clientWidth && element.scrollHeight <= element.clientHeight + 1;
        return isWhole ? [] : [element.outerHTML];
      }),
    );
    expect([cut, await page.isVisible("#tip")]).toEqual([[], true]);
  });

  test("plays at the speed that the menu shows, also if no event has announced it", async () => {
    const page = await open(hall(60, 3));
    await stopClock(page);
    await page.$eval("#speed", (menu) => Object.assign(menu, { value: "20" }));
    await page.focus("#speed");
    await page.keyboard.press("Space");
    await page.clock.runFor(1040);
    expect([await second(page), await page.inputValue("#speed")]).toEqual([20, "20"]);
  });

  test("the whole view of a large maze is even, and shows the route, its exit and a single fire", async () => {
    const page = await open(maze(1001));
    const { spread, route, fire, exit } = await page.$eval("#map", (map) => {
      const { data, width, height } = map.getContext("2d").getImageData(0, 0, map.width, map.height);
      const count = (colour) =>
        data.filter((_, at) => at % 4 === 0 && colour.every((level, c) => data[at + c] === level)).length;
      // The mean lightness of each column of pixels in the middle.
      const columns = Array.from({ length: 200 }, (_, x) => {
        let sum = 0;
        for (let y = 0; y < 200; y++) sum += data[4 * (((height >> 1) - 100 + y) * width + (width >> 1) - 100 + x)];
        return sum / 200;
      });
      const spread = Math.max(...columns) - Math.min(...columns);
      return { spread, route: count([11, 87, 208]), fire: count([194, 24, 7]), exit: count([255, 255, 255]) };
    });
    expect(spread).toBeLessThan(20);
    expect([route > 300, fire > 40, exit > 40]).toEqual([true, true, true]);
  });

  test("without an exit the person is only caught once no cell is left, which the legend explains", async () => {
    const page = await open(["#######", "#*@...#", "#######"]);
    await page.fill("#second", "3");
    expect(await status(page)).toContain("The person is in row 1, column 5");
    await page.fill("#second", "4");
    expect(await status(page)).toContain("The fire caught the person at 4 s, in row 1, column 5");
    expect(await page.textContent("ul")).toContain("caught by the fire");
  });

  test("the picture shows all of a long file name", async () => {
    const name = `${"W".repeat(100)}${"불".repeat(40)}-end.in`;
    const page = await open(CORRIDOR, { name, kind: "svg" });
    expect((await page.locator("text").allTextContents()).join("")).toContain(name);
    const overhang = await page.$eval("svg", (svg) =>
      Math.max(
        ...[...svg.querySelectorAll("text")].map(
          (text) => text.getBoundingClientRect().right - svg.width.baseVal.value,
        ),
      ),
    );
    expect(overhang).toBeLessThan(0);
  });

  test("the page shows a file name as text", async () => {
    const page = await open(CORRIDOR, { name: MARKUP_NAME });
    expect(await page.textContent("h1")).toContain(MARKUP_NAME);
    expect(await page.title()).toContain(MARKUP_NAME);
    expect(await page.locator("b").count()).toBe(0);
  });

  test("the picture is well-formed, with the file name as text and the fire's times in the cells", async () => {
    const page = await open(CORRIDOR, { name: `\x01\uffff${MARKUP_NAME}`, kind: "svg" });
    expect(await page.locator("parsererror").count()).toBe(0);
    const texts = (await page.locator("text").allTextContents()).join(" ");
    expect(texts).toContain(`${MARKUP_NAME}, case 1`);
    expect(texts).toContain("0 1 2 3 4 5 6 7");
  });

  test("the picture of a large building holds a bitmap with a pixel for each cell", async () => {
    const page = await open(hall(300, 200).with(199, "#".repeat(300)), { kind: "svg" });
    const { size, first, later, wall } = await page.$eval("image", async (element) => {
      const image = Object.assign(new Image(), { src: element.getAttribute("href") });
      await image.decode();
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const at = (x, y) => [...context.getImageData(x, y, 1, 1).data];
      return { size: [image.width, image.height], first: at(0, 0), later: at(299, 198), wall: at(5, 199) };
    });
    expect(size).toEqual([300, 200]);
    expect([first, later, wall].map(isBurning)).toEqual([true, true, false]);
    expect(later[1]).toBeGreaterThan(first[1]);
  });
});
