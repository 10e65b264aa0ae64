import axe from "axe-core";
import { drop, expect, field, finished, list, press, summary, tab, test } from "./fixtures.js";
import { deals } from "./harness.js";

/** Nothing is wider than the window, and axe finds no fault by the WCAG's levels A and AA. */
async function isUsable(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ exclude: "[inert]" }, { runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], preload: false }),
  );
  expect(violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html }) => `${id}: ${html}`))).toEqual([]);
  const spills = (all) =>
    all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => `${it.tagName} ${it.className}`);
  expect(await page.locator("html, .tab-panel, .site-card").evaluateAll(spills)).toEqual([]);
}

for (const [device, width] of [
  ["a desktop", 1440],
  ["a phone", 360],
]) {
  test(`every screen fits ${device}, and its controls are labelled`, async ({ page, open }) => {
    await page.setViewportSize({ width, height: 800 });
    const side = (name) => width < 1000 && press(page, name);
    const server = await open();
    await expect(page.getByText("Try an example")).toBeVisible();
    await isUsable(page);
    await drop(page, "gyms.csv", "Name,Price,EBITDA\nA,100,20\nB,ask,30\nTotal,100,50\n");
    await expect(page.getByText("1 thing to put right")).toBeVisible();
    await page.getByText("More options").click();
    await isUsable(page);

    await page.goto(server.url);
    await press(page, /^roll-up/);
    await finished(page.locator(".summary"));
    await page.locator("#advice tbody button").first().click();
    await finished(page.locator(".site-card"));
    await isUsable(page);
    await press(page, "Withdrawn");
    await press(page, "Close");
    await tab(page, "Compare");
    await list(page, "Input").selectOption("us.cash");
    await expect(page.locator(".compare .answer:not([inert])")).toHaveCount(2);
    await isUsable(page);
    await list(page, "Second input").selectOption("horizon");
    await expect(page.locator(".shades")).toBeVisible();
    await isUsable(page);
    await tab(page, "War game");
    await press(page, "Start the game");
    await expect(page.getByText("Your turn")).toBeVisible();
    await isUsable(page);
    await tab(page, "Tree");
    await list(page, "Turns ahead").selectOption("1");
    await expect(page.locator(".tree .answer:not([inert]) .branches")).toBeVisible();
    await isUsable(page);
    await tab(page, "Files");
    await side("Figures");
    await page
      .getByLabel(/^Price of/)
      .first()
      .fill("dear");
    await expect(page.locator(".problem")).toBeVisible();
    await isUsable(page);
    for (const name of ["Firms and rules", "Bonuses"]) {
      await tab(page, name);
      await isUsable(page);
    }
  });
}

test("the keyboard alone gets from the first screen to a what-if", async ({ page, open }) => {
  const tabTo = async (control) => {
    await expect(control).toBeAttached();
    for (let presses = 0; !(await control.evaluate((it) => it === document.activeElement)); presses++) {
      expect(presses).toBeLessThan(60);
      await page.keyboard.press("Tab");
    }
  };
  await open();
  await tabTo(page.getByRole("button", { name: /^starter/ }));
  await page.keyboard.press("Enter");
  await tabTo(field(page, "Price of station"));
  await page.keyboard.press("ArrowDown");
  await page.keyboard.type("65\n95");
  await expect(field(page, "Price of market")).toHaveValue("65");
  await expect(field(page, "Price of campus")).toHaveValue("95");

  await page.reload();
  await finished(page.locator(".summary"));
  await tabTo(page.getByRole("button", { name: "Skip to the answer" }));
  await page.keyboard.press("Enter");
  await page.keyboard.press("ArrowRight");
  await expect(page.getByText("Cases side by side")).toBeVisible();
  await page.keyboard.press("Home");
  await tabTo(page.locator("#advice tbody button").first());
  await page.keyboard.press("Enter");
  await expect(field(page, "What if its price is")).toBeVisible();
});

test("2,000 sites are shown a page at a time, and any can be found", async ({ page, open, file }) => {
  await open(file("large.json", deals(2000, 3)));
  await expect(summary(page)).toContainText("estimate");
  await expect(page.locator(".sites td.id")).toHaveCount(100);
  await page.locator(".sites").getByRole("button", { name: "Next" }).click();
  await expect(page.getByText("101–200 of 2,000")).toBeVisible();
  await page.locator("#map .wide .site", { hasText: /^s1777\b/ }).dispatchEvent("click");
  await expect(field(page, "Price of s1777")).toBeInViewport();
  await page.getByRole("searchbox", { name: "Filter the sites" }).fill("s1999");
  await field(page, "Price of s1999").fill("x");
  await expect(field(page, "Price of s1999")).toHaveAccessibleDescription(/not an amount/);
  await press(page, "Undo");
  await expect(summary(page)).toBeVisible();
});
