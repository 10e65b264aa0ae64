import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { expect, field, press, saved, summary, tab, test } from "./fixtures.js";
import { landgrab } from "./harness.js";

const UNREACHED = /ERR_CONNECTION_|ERR_INCOMPLETE_CHUNKED|ERR_EMPTY_RESPONSE|ERR_FAILED/;
const notices = (page) => page.getByRole("region", { name: "Notices" });

test("an edit survives a tab that is closed at once", async ({ page, context, open }) => {
  const server = await open("--example", "starter");
  await field(page, "Our cash").fill("123");
  await page.close();
  const next = await context.newPage();
  await next.goto(server.url);
  await expect(field(next, "Our cash")).toHaveValue("123");
  await expect(notices(next)).toContainText("This is your earlier work on starter.toml");
  await press(next, "Read it afresh");
  await expect(field(next, "Our cash")).toHaveValue("100");
});

test("edits from before and after the server is killed are there when it is back", async ({ page, open, allow }) => {
  allow(UNREACHED);
  const first = await open("--example", "starter");
  await field(page, "Our cash").fill("123");
  await saved(page);
  await first.kill();
  await field(page, "Rival's cash").fill("45");
  await expect(notices(page)).toContainText("The server has stopped. Run landgrab serve again");
  await expect(page.locator(".saved")).toHaveText("Not saved");
  await expect(summary(page)).toBeHidden();

  const second = await open("--example", "starter", "--port", first.port);
  await expect(field(page, "Rival's cash")).toHaveValue("45");
  await saved(page);
  await second.kill();
  // On another port the browser has nothing, so this comes from the disk.
  await open("--example", "starter");
  await expect(field(page, "Our cash")).toHaveValue("123");
  await expect(field(page, "Rival's cash")).toHaveValue("45");
});

test("a lost connection mends by itself", async ({ page, open, allow }) => {
  allow(UNREACHED);
  await open("--example", "starter");
  await expect(summary(page)).toBeVisible();
  await page.route("**/api/**", (route) => route.abort());
  await field(page, "Our cash").fill("500");
  await expect(notices(page)).toContainText("The server has stopped");
  await page.unrouteAll();
  await expect(summary(page)).toContainText("120 k€");
  await saved(page);
  await expect(notices(page)).toBeEmpty();
});

test("two tabs follow each other, and ask when both have edited", async ({ page, context, open, allow }) => {
  allow(UNREACHED);
  await open("--example", "starter");
  await expect(summary(page)).toBeVisible();
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(summary(other)).toBeVisible();
  await field(page, "Our cash").fill("111");
  await expect(field(other, "Our cash")).toHaveValue("111");
  await expect(notices(other)).toContainText("changed in another tab");

  await other.route("**/api/works/**", (route) => route.abort());
  await field(page, "Our cash").fill("222");
  await tab(page, "War game");
  await press(page, "Start the game");
  await press(page, "Pass");
  await expect(page.getByText("Year 1, Rival: ")).toBeVisible();
  await saved(page);
  await field(other, "Our cash").fill("333");
  await other.unrouteAll();
  await press(other, "Keep both, as cases");
  await saved(other);
  await press(page, "Base case (2)");
  await expect(field(page, "Our cash")).toHaveValue("333");
  await press(page, "Base case");
  await expect(field(page, "Our cash")).toHaveValue("222");
  await expect(page.getByText("Year 1, Rival: ")).toBeVisible();
});

test("work that is deleted on disk can be saved again", async ({ page, open }, info) => {
  await open("--example", "starter");
  await expect(summary(page)).toBeVisible();
  const works = () => readdirSync(info.outputPath("work")).filter((name) => name.endsWith(".json"));
  rmSync(info.outputPath("work", works()[0]));
  await press(page, "Save it again");
  await saved(page);
  expect(works()).toHaveLength(1);
});

test("the scenario file is written only on request, and never over an unseen change", async ({
  page,
  open,
  file,
  allow,
}) => {
  allow(/status of 412/);
  const original = landgrab("example", "starter");
  const path = file("market.toml", original);
  await open(path);
  await field(page, "Our cash").fill("111");
  await saved(page);
  expect(readFileSync(path, "utf8")).toEqual(original);
  await tab(page, "Files");
  await press(page, "Save this case to market.toml");
  await expect(page.getByText("Saved to market.toml. Its comments and layout are not kept")).toBeVisible();
  expect(readFileSync(path, "utf8")).toContain("cash = 111");
  expect(readFileSync(`${path}.bak`, "utf8")).toEqual(original);

  const theirs = readFileSync(path, "utf8").replace("cash = 111", "cash = 222");
  writeFileSync(path, theirs);
  await expect(notices(page)).toContainText("market.toml has changed on disk");
  await press(page, "Save this case to market.toml");
  await expect(page.getByRole("dialog", { name: "Overwrite market.toml?" })).toBeVisible();
  await press(page, "Cancel");
  expect(readFileSync(path, "utf8")).toEqual(theirs);
  await press(page, "Read it as a new case");
  await expect(field(page, "Our cash")).toHaveValue("222");
  await press(page, "Base case");
  await expect(field(page, "Our cash")).toHaveValue("111");

  // This case is not from the version that is now on disk, though another is.
  await press(page, "Save this case to market.toml");
  await press(page, "Overwrite");
  await expect.poll(() => readFileSync(path, "utf8")).toContain("cash = 111");
});
