// Writes pages with `winproof view`, and uses them as a reader would. Run by
// tests/system/browser_test.sh, in a scratch folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  chromiumSandbox: process.getuid?.() !== 0,
  args: ["--disable-gpu", "--disable-quic", "--disable-sync"],
});
const page = await browser.newPage({ viewport: { width: 360, height: 740 }, offline: true });
/** @type {string[]} */
const faults = [];
page.on("pageerror", (error) => faults.push(error.message));
page.on("console", (message) => faults.push(message.text()));
page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
after(() => browser.close());

/** @param {string[]} words @param {string} input */
function winproof(words, input = "") {
  const output = execFileSync("winproof", [...words, "--json"], { input, stdio: "pipe" });
  return JSON.parse(output.toString());
}

/** Opens a file, which must fit a phone and raise no error. @param {string} file */
async function visit(file) {
  await page.goto(pathToFileURL(file).href);
  assert.ok(
    await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
    "too wide",
  );
  assert.deepEqual(faults, []);
}

/** @param {string} command one that writes a certificate @param {string[]} options for `view` */
async function view(command, options = []) {
  const answer = winproof([...command.split(" "), "--cert", "game.cert"]);
  winproof(["view", "game.cert", "--out", "game.html", ...options]);
  await visit("game.html");
  return answer;
}

const status = () => page.locator("#status").innerText();
const line = () => page.locator("#line li").allInnerTexts();
/** @param {string} name */
const cell = (name) => page.locator(`.cell[data-name="${name}"]`);

/**
 * Plays seeded random games to the end, mostly inside the zone, by clicks on the board if it has
 * one. Runs in the page.
 * @param {number} count
 */
function randomGames(count) {
  let seed = 1;
  /** @param {number} bound */
  const below = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
  /** @param {string} selector */
  const all = (selector) => [...document.querySelectorAll(selector)];
  /** @param {Element} target */
  const click = (target) => target.dispatchEvent(new MouseEvent("click"));
  return Array.from({ length: count }, () => {
    click(all("#restart")[0]);
    for (let buttons; (buttons = all("#moves button")).length > 0;) {
      const inZone = all("#moves .zone");
      const choices = inZone.length > 0 && below(6) > 0 ? inZone : buttons;
      const button = choices[below(choices.length)];
      const names = button.textContent?.split("-") ?? [];
      const cells = names.flatMap((name) =>
        all(".cell")
          .filter((one) => one.getAttribute("data-name") === name)
          .slice(0, 1),
      );
      (cells.length > 0 ? cells : [button]).forEach(click);
    }
    const turns = all("#line li");
    return {
      status: all("#status")[0].textContent ?? "",
      moves: turns.map((turn) => turn.textContent),
      typed: turns.filter((turn) => !turn.matches(".certified")).map((turn) => turn.textContent),
    };
  });
}

/** @type {[string, RegExp][]} */
const GAMES = [
  ["bridgit:4", /Blue has won/],
  ["bridgit:4 --method zones", /Blue has won/],
  ["bridgit:6 --to-move second", /Red has won/],
  ["hex:6", /Black has won/],
  ["hex:5 --moves a1", /White has won/],
  ["square:4", /Red has won/],
  ["bridgit:3 --evidence sat", /Blue has won/],
  ["hex:3 --method minimax", /Black has won/],
  ["mnk:3,3,3", /O has won|drawn/],
  ["connect4:5x4", /O has won|drawn/],
  ["connect4:6x4", /O has won/],
  ["connect4 --moves 44444323", /O has won/],
  ["bridgit:3 --method general", /Blue has won/],
  ["nim --heaps 3,4,5", /first player has won/i],
  ["chomp:4x3", /first player has won/i],
  ["cram:4x4", /second player has won/i],
];

for (const [game, ending] of GAMES) {
  test(`${game}: random opponents never win, and play makes the same moves`, async () => {
    await view(`solve ${game}`);
    const games = await page.evaluate(randomGames, 30);
    for (const played of games) assert.match(played.status, ending);
    assert.ok(new Set(games.map(({ moves }) => moves.join())).size > 1);
    for (const { moves, typed } of games.slice(0, 5)) {
      assert.deepEqual(winproof(["play", "game.cert"], typed.join("\n")).moves, moves);
    }
    assert.deepEqual(faults, []);
  });
}

test("a merged certificate is played across its records", async () => {
  winproof(["split", "hex:4", "--parts", "3", "--out", "parts"]);
  for (const part of ["1", "2", "3"]) winproof(["work", "parts", part]);
  await view("merge parts");
  const games = await page.evaluate(randomGames, 60);
  for (const played of games) assert.match(played.status, /Black has won/);
  for (const { moves, typed } of games.slice(0, 5)) {
    assert.deepEqual(winproof(["play", "game.cert"], typed.join("\n")).moves, moves);
  }
});

test("a whole game by the mouse, with undo", async () => {
  await view("solve bridgit:3");
  const opening = await line();
  assert.ok((await page.locator(".cell.zone").count()) > 0);
  await cell(opening[0]).click({ force: true });
  assert.deepEqual(await line(), opening, "a taken cell is no move");
  await page.locator(".cell.playable").first().click();
  assert.equal((await line()).length, 3);
  await page.locator("#undo").click();
  assert.deepEqual(await line(), opening);
  while ((await status()).includes("Your move"))
    await page.locator(".cell.playable").last().click();
  assert.match(await status(), /Blue has won/);
});

test("the map of openings, by the keyboard", async () => {
  const answer = await view("solve hex:4 --all-moves");
  const ticked = await page.locator(".cell.wins .label").allTextContents();
  assert.deepEqual(ticked, answer.winning_moves);
  assert.equal(await page.locator(".cell.fails").count(), 16 - ticked.length);
  for (const key of ["Tab", "ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  assert.equal((await line())[0], "b2");
  assert.match(await status(), /White plays .* you are Black/);
  await page.keyboard.press("u");
  assert.deepEqual(await line(), []);
  for (const { moves, status: ending } of await page.evaluate(randomGames, 60)) {
    assert.match(
      ending,
      answer.winning_moves.includes(moves[0]) ? /Black has won/ : /White has won/,
    );
  }
});

test("a stone of Connect Four falls, and a tick is where it would land", async () => {
  const answer = await view("solve connect4:6x4 --moves 3 --all-moves");
  assert.deepEqual(await page.locator(".cell.wins .label").allTextContents(), answer.winning_moves);
  await cell("3").first().click();
  const owners = await cell("3").evaluateAll((cells) =>
    cells.map((one) => one.getAttribute("aria-label")),
  );
  assert.deepEqual(owners.slice(2), ["column 3, O", "column 3, X"]);
  assert.equal(await cell("3").nth(2).locator(".label").textContent(), "1");
});

test("a draw can be played from either side", async () => {
  await view("solve mnk:3,3,3");
  await page.locator("#swap").click();
  for (const played of await page.evaluate(randomGames, 30))
    assert.match(played.status, /X has won|drawn/);
});

test("past its limit a page shows the top, and says so", async () => {
  for (const game of ["hex:5", "bridgit:3 --evidence sat", "hex:3 --method minimax"]) {
    await view(`solve ${game}`, ["--max-size", "8"]);
    assert.match(await page.locator(".notice").innerText(), /only the top/);
    const games = await page.evaluate(randomGames, 10);
    assert.ok(games.some((played) => played.status.includes("only its top")));
    for (const { moves, typed } of games.slice(0, 4)) {
      const played = winproof(["play", "game.cert"], typed.join("\n")).moves;
      assert.deepEqual(played.slice(0, moves.length), moves);
    }
  }
});

test("names from a file stay text", async () => {
  const name = "</script><img/src=x>&lt";
  writeFileSync("names.txt", `s ${name}\n${name} t\ns b\nb t\nb ${name}\n`);
  await view("solve shannon:names.txt");
  assert.ok((await page.locator("main").textContent())?.includes(name));
  assert.equal(await page.locator("img").count(), 0);
  for (const played of await page.evaluate(randomGames, 5)) assert.match(played.status, /has won/);
});

test("a counter takes itself and those after it", async () => {
  await view("solve nim --heaps 1,2,3");
  await page.getByTitle("Take 2 from heap 3").click();
  assert.deepEqual(await line(), ["1,2,1", "1,0,1"]);
});

test("nim values are plotted with their period", async () => {
  await view("values octal:0.77 --period");
  assert.match((await page.locator(".picture").textContent()) ?? "", /period 12, from heap 71 on/);
  assert.equal(await page.locator(".period.earliest").count(), 1);
});

test("a theorem shows its lemmas, and what each uses", async () => {
  await view("prove strategy-stealing bridgit:3");
  await page
    .locator(".lemma", { hasText: /symmetry$/ })
    .last()
    .click();
  const card = page.locator(".card:target");
  assert.match(await card.innerText(), /Uses .*no-draw[^]*Rests on/);
});

test("the report of reproduce draws results and counterexamples", async () => {
  winproof(["reproduce", "strategy", "no-draw-square5", "--out", "report"]);
  await visit("report/index.html");
  assert.equal(await page.locator("#no-draw-square5 .piece").count(), 25);
  assert.match(await page.locator("#strategy").innerText(), /winproof-check strategy.cert --game/);
  await page.getByText("Explore this proof").click();
  assert.match(await status(), /Your move/);
});
