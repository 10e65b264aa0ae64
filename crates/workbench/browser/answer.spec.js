import { downloaded, expect, field, finished, list, press, searches, summary, tab, test } from "./fixtures.js";
import { landgrab } from "./harness.js";

const expected = (...args) => JSON.parse(landgrab("advise", "--example", "starter", "--json", ...args)).expected;

test("the answer follows an edit, and the old one is marked at once", async ({ page, open }) => {
  await open("--example", "starter");
  await expect(summary(page)).toContainText(`${expected()} k€ proved`);
  await expect(page.locator(".sites .advised")).toHaveCount(2);
  // Within the edit's own event, so before anything can have been drawn or sent.
  const seen = await field(page, "Our cash").evaluate((input) => {
    input.value = "40";
    input.dispatchEvent(new Event("input"));
    const old = [...document.querySelectorAll(".summary .figures, .advice .answer")];
    return [
      old.map(({ inert }) => inert),
      document.querySelector(".summary .status").textContent,
      document.querySelectorAll(".advised").length,
    ];
  });
  expect(seen).toEqual([[true, true], "Out of date: working it out again", 0]);
  expect(expected("--cash", "40")).not.toEqual(expected());
  await expect(summary(page)).toContainText(`${expected("--cash", "40")} k€ proved`);
});

test("an estimate is marked, and its proved range narrows", async ({ page, open }) => {
  const ranges = [];
  await page.exposeFunction("hear", (text) =>
    ranges.push(text.match(/[\d,]+/g).map((end) => Number(end.replaceAll(",", "")))),
  );
  await page.addInitScript(() => {
    const hear = (changes) =>
      changes.some(({ target }) => target.className === "figures") &&
      window.hear(document.querySelector(".range .figure").textContent);
    new MutationObserver(hear).observe(document, { childList: true, subtree: true });
  });
  await open("--example", "clinics", "--time-limit", "600");
  await expect(summary(page)).toContainText(/≈[\d,]+\sk\$ estimate/);
  const width = ([low, high]) => high - low;
  await expect.poll(() => ranges.length > 1 && width(ranges.at(-1)) < width(ranges[0])).toBe(true);
  await press(page, "Stop");
  await expect(page.getByText("Stopped: this is the best so far")).toBeVisible();
});

test("an edit cancels the search, and so does closing the tab", async ({ page, open }) => {
  const server = await open("--example", "clinics", "--time-limit", "600");
  // A fifth search would be refused if the others were still running.
  for (const cash of ["5100", "5200", "5300", "5400", "5500"]) {
    await field(page, "Our cash").fill(cash);
    await expect(page.locator(".advice .answer:not([inert])")).toContainText(`of our 5,${cash.slice(1)}`);
  }
  await expect.poll(() => searches(server)).toBe(1);
  await page.close();
  await expect.poll(() => searches(server)).toBe(0);
});

test("a site that is chosen in one place is marked in all", async ({ page, open }) => {
  await open("--example", "clinics");
  await finished(page.locator(".summary"));
  const deals = page.locator("#advice tbody button");
  const [first, second] = await deals.allTextContents();
  const isChosen = async (name) => {
    await expect(page.locator("#advice .chosen th")).toHaveText(name);
    await expect(page.locator("#chart .dot.chosen")).toHaveAttribute("title", new RegExp(name));
    await expect(page.locator("#map .wide .site.chosen")).toContainText(name);
    await expect(page.getByRole("button", { name: `Show ${name}`, pressed: true })).toBeInViewport();
    await expect(page.locator(".site-card h2")).toContainText(name);
    await expect(page.locator(".site-card dd").first()).toHaveText(
      await page.locator("#advice .chosen td").last().textContent(),
    );
  };
  await deals.first().click();
  await isChosen(first);
  await page.locator("#map .wide .site", { hasText: second }).click();
  await isChosen(second);
  await press(page, `Show ${first} and its what-ifs`);
  await isChosen(first);
  await page.locator("#chart .dot.chosen").dispatchEvent("click");
  await isChosen(second);
});

test("a site's what-ifs are the command's, and become cases side by side", async ({ page, open }) => {
  await open("--example", "starter");
  await press(page, "Show beach and its what-ifs");
  await field(page, "What if its price is").fill("95");
  const changes = ["cost=40", "owner=rival", "owner=other", "cost=95"];
  const figures = changes.map((change) => `${expected("--set", `site.beach.${change}`)} k€`);
  await expect(page.locator(".site-card .answer:not([inert]) .figure")).toHaveText(figures);

  await press(page, "Withdrawn");
  await press(page, "Rename this case");
  await field(page, "Its name").fill("No beach");
  await page.keyboard.press("Enter");
  await press(page, "Base case");
  await press(page, "New case");
  await page.keyboard.type("Poor\n");
  await field(page, "Our cash").fill("forty");
  await press(page, "Base case");
  await tab(page, "Compare");
  await press(page, "Open that case");
  await field(page, "Our cash").fill("40");
  const table = page.locator(".compare .answer:not([inert]) .abreast");
  await expect(table.locator("thead th")).toHaveText(["Base case", "No beach", "Poor"]);
  await expect(table.locator(".figure")).toHaveText([figures[0], figures[2], `${expected("--cash", "40")} k€`]);
  expect((await downloaded(page, "Download as CSV")).text).toContain("\nNo beach,");
  await press(page, "Delete this case");
  await expect(table.locator("thead th")).toHaveCount(2);
});

test("the result is plotted against one input, and against two", async ({ page, open }) => {
  await open("--example", "starter");
  await tab(page, "Compare");
  await list(page, "Input").selectOption("us.cash");
  await field(page, "Values of the input").fill("40; lots");
  await expect(page.getByRole("alert")).toContainText('Cash is "lots"');
  await field(page, "Values of the input").fill("40; 200; 80");
  const plot = page.locator(".compare .answer:not([inert])");
  await expect(plot.locator("tbody td:nth-child(2)")).toHaveText(
    ["40", "200", "80"].map((cash) => `${expected("--cash", cash)} k€`),
  );
  expect(await plot.locator(".dot").evaluateAll((dots) => dots.map((dot) => dot.style.left))).toEqual([
    "0%",
    "25%",
    "100%",
  ]);

  await press(page, "Show beach and its what-ifs");
  await list(page, "Second input").selectOption({ label: "Price of beach" });
  await field(page, "Values of the second input").fill("10; 95");
  const cells = ["40", "200", "80"].flatMap((cash) =>
    ["10", "95"].map((cost) => expected("--cash", cash, "--set", `site.beach.cost=${cost}`)),
  );
  await expect(plot.locator(".shades td b")).toHaveText(cells.map((gain) => `${gain} k€`));
});

test("a busy server says so, and the page tries again", async ({ page, open, allow }) => {
  allow(/status of 429/);
  const server = await open("--example", "starter", "--time-limit", "600");
  await finished(page.locator(".summary"));
  const others = new AbortController();
  const body = JSON.stringify({ source: { example: "clinics" }, steps: [{ request: "value", seconds: 600 }] });
  const held = await Promise.all(
    [1, 2, 3, 4].map(() => fetch(`${server.url}api/ask`, { method: "POST", body, signal: others.signal })),
  );
  await field(page, "Our cash").fill("40");
  await expect(page.getByRole("alert")).toContainText("4 searches are running already. Close another tab");
  expect(held.every(({ ok }) => ok)).toBe(true);
  others.abort();
  await expect.poll(() => searches(server)).toBe(0);
  await press(page, "Try again");
  await expect(summary(page)).toBeVisible();
});
