import { downloaded, expect, field, list, press, tab, test } from "./fixtures.js";
import { landgrab } from "./harness.js";

const board = (page) => page.locator(".game .answer:not([inert])");

test("hints win a game against the engine, through undo and a reload", async ({ page, open }) => {
  await open("--example", "starter");
  await tab(page, "War game");
  await press(page, "Start the game");
  await page.getByRole("checkbox", { name: "station" }).check();
  await page.getByRole("checkbox", { name: "campus" }).check();
  await press(page, "Buy 2 sites");
  await expect(page.getByRole("alert")).toContainText("190");
  await page.getByRole("checkbox", { name: "campus" }).uncheck();
  await press(page, "Buy 1 site");
  await expect(board(page)).toContainText(/Year 1, Us: bought station.\s*Year 1, Rival/);
  await page.reload();
  await expect(board(page)).toContainText("Year 1, Rival");
  await expect(board(page).getByRole("heading", { name: "Your turn" })).toBeFocused();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(board(page).getByRole("checkbox")).toHaveCount(5);

  for (let year = 1; !(await board(page).locator(".finding").isVisible()); year++) {
    await press(page, "Hint");
    await expect(page.locator(".game .message.info")).toContainText(/Our winning move.*This is proved/);
    await press(page, /^(Buy \d|Pass)/);
    await expect(board(page)).toContainText(new RegExp(`Year ${year}, Rival: |We win`));
  }
  await expect(board(page).locator(".finding")).toContainText("We win");
  expect((await downloaded(page, "Download it")).text).toContain("saved_game = 1");
});

test("the rival's part is played against the engine, and both against a colleague", async ({ page, open }) => {
  await open("--example", "starter", "--set", "target=none");
  await tab(page, "War game");
  await expect(field(page, "Target of this game")).toHaveAttribute("placeholder", "100");
  await list(page, "You play").selectOption("rival");
  await press(page, "Start the game");
  await expect(board(page)).toContainText(/Year 1, Us: bought.*Your turn, as the rival/s);
  await field(page, "Our cash").fill("0");
  await expect(page.getByText("This game began from other figures")).toBeVisible();

  await press(page, "End this game");
  await press(page, "End it");
  await list(page, "Against").selectOption("human");
  await field(page, "Target of this game").fill("20");
  await press(page, "Start the game");
  await press(page, "Skip until a firm can buy");
  await expect(board(page)).toContainText("Your turn, as the rival");
  await page.getByRole("checkbox", { name: "market" }).check();
  await press(page, "Buy 1 site");
  await expect(board(page).locator(".finding")).toContainText("The rival wins");
});

test("each textbook search unfolds to the command's tree", async ({ page, open }) => {
  await open("--example", "starter");
  await tab(page, "Tree");
  await list(page, "Turns ahead").selectOption("2");
  const tree = page.locator(".tree .answer:not([inert])");
  const values = (text) => text.match(/[=≥≤] (win|loss|[\d.]+)|cut: .*/g);
  for (const algorithm of ["minimax", "alphabeta", "sss", "mtdf"]) {
    await list(page, "Search").selectOption(algorithm);
    await tree.getByRole("button", { name: "Unfold all" }).click();
    const printed = landgrab("tree", "--example", "starter", "--depth", "2", "--algorithm", algorithm)
      .split("\n\n")
      .slice(1, -1);
    expect(values(await tree.locator(".branches").innerText())).toEqual(values(printed.join("\n")));
  }
  await press(page, "Fold all");
  await tree.locator("summary").first().press("Enter");
  await expect(tree.locator("details[open]")).toHaveCount(1);
});

test("a tree that is too large offers the depth that fits", async ({ page, open }) => {
  await open("--example", "roll-up", "--time-limit", "60");
  await tab(page, "Tree");
  await list(page, "Search").selectOption("minimax");
  await press(page, /^A depth of \d/);
  await expect(page.locator(".tree .answer:not([inert]) .branches")).toBeVisible();
});
