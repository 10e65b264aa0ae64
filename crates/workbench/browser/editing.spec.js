import { downloaded, expect, field, list, paste, press, summary, tab, test } from "./fixtures.js";
import { landgrab } from "./harness.js";

const names = (page) => page.locator(".sites td.id input").evaluateAll((inputs) => inputs.map(({ value }) => value));

async function scenario(page) {
  await tab(page, "Files");
  await expect(summary(page)).toBeVisible();
  return JSON.parse((await downloaded(page, "Scenario as JSON")).text);
}

test("the grid sorts, filters, undoes and redoes", async ({ page, open }) => {
  await open("--example", "starter");
  await press(page, "Price");
  expect(await names(page)).toEqual(["beach", "harbour", "market", "campus", "station"]);
  await press(page, "Price");
  await page.getByRole("searchbox", { name: "Filter the sites" }).fill("seafront");
  expect(await names(page)).toEqual(["harbour", "beach"]);

  await field(page, "Price of beach").selectText();
  await page.keyboard.type("1234");
  await press(page, "Delete harbour");
  expect(await names(page)).toEqual(["beach"]);
  await expect(page.getByText("“harbour” was needed for 1 bonus")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(field(page, "Price of harbour")).toHaveValue("50");
  await press(page, "Undo");
  await expect(field(page, "Price of beach")).toHaveValue("40");
  await press(page, "Redo");
  await expect(field(page, "Price of beach")).toHaveValue("1234");
});

test("a bad value is explained where it was typed, and is kept", async ({ page, open }) => {
  await open("--example", "starter");
  await expect(summary(page)).toBeVisible();
  await field(page, "Price of market").fill("1,200");
  await field(page, "Site of beach").fill("station");
  await field(page, "Horizon").fill("soon");
  await field(page, "Our cash").fill("1M");
  await page.reload();
  await expect(field(page, "Price of market")).toHaveValue("1,200");
  await expect(field(page, "Price of market")).toHaveAccessibleDescription(/thousands or decimals.*1200 or as 1.2/);
  await expect(field(page, "Site of station").last()).toHaveAccessibleDescription(/earlier site has this name/);
  await expect(field(page, "Horizon")).toHaveAccessibleDescription(/not a whole number/);
  await expect(field(page, "Our cash")).toHaveAccessibleDescription(/if you meant 1000 k€/);
  await expect(summary(page)).toBeHidden();

  await tab(page, "Caps");
  await page.locator(".advice").getByRole("button", { name: "Price of market" }).click();
  await page.keyboard.type("60");
  await field(page, "Site of station").last().fill("beach");
  await field(page, "Horizon").fill("");
  await expect(summary(page)).toContainText("120 k€ proved");
});

test("every key of a scenario can be edited", async ({ page, open }) => {
  await open("--example", "starter");
  const fill = async (values) => {
    for (const [label, value] of Object.entries(values)) await page.getByLabel(label, { exact: true }).fill(value);
  };
  await fill({ "Our cash": "110", "Rival's cash": "70", Horizon: "4", Target: "65" });
  await press(page, "Add a site");
  await page.keyboard.type("pier");
  await fill({ "Price of pier": "30", "Gain of pier": "1/3", "Region of pier": "seafront", "From turn of pier": "2" });
  await fill({
    "Rival's price of pier": "31",
    "Rival's gain of pier": "2",
    "Latitude of pier": "40.5",
    "Longitude of pier": "-3",
  });
  await list(page, "Open to of pier").selectOption("us");
  await list(page, "Owner of campus").selectOption("other");
  await press(page, "Delete station");
  await tab(page, "Firms and rules");
  await fill({
    "Our name": "none",
    "Our funding": "5",
    "Our deals a turn": "2",
    "Our debt multiple": "1.5x",
    "Our reinvested share": "55%",
  });
  await fill({
    "Rival's name": "Them",
    "Rival's target": "80",
    "Passes allowed in a row": "3",
    Title: "Six",
    Unit: "k$",
  });
  await fill({
    "Your word for gain": "NOI",
    "First year": "2030",
    "Notes on the figures, one to a line": "one\n\ntwo",
  });
  await list(page, "Moves first").selectOption("rival");
  await list(page, "To win").selectOption("reach");
  await tab(page, "Bonuses");
  await fill({ "Needs of Seafront": "2" });
  await list(page, "For of Seafront").selectOption("rival");
  await press(page, "Add one to each region");
  await press(page, "Add");
  await tab(page, "Caps");
  await press(page, "Add a cap");
  await press(page, "0 sites…");
  await page.getByRole("checkbox", { name: "market" }).check();
  await page.getByRole("checkbox", { name: "beach" }).check();
  await press(page, "Use these");
  await fill({ "Most sites of row 1": "1" });

  const { site, ...rest } = await scenario(page);
  expect(site.map(({ id, owner }) => owner ?? id)).toEqual(["market", "other", "harbour", "beach", "pier"]);
  const pier = { id: "pier", cost: 30, gain: "1/3", region: "seafront", rival_cost: 31, rival_gain: 2, only: "us" };
  expect(site[4]).toEqual({ ...pier, from_turn: 2, lat: 40.5, lon: -3 });
  expect(rest).toEqual({
    ...{ format: 2, name: "Six", unit: "k$", gain_label: "NOI", start_year: 2030, notes: ["one", "two"] },
    ...{ target: 65, goal: "reach", first: "rival", horizon: 4, max_passes: 3 },
    us: { name: "none", cash: 110, funding: 5, max_deals: 2, leverage: 1.5, reinvest: 0.55 },
    rival: { name: "Them", cash: 70, target: 80 },
    bonus: [
      { name: "Seafront", gain: 20, need: 2, firm: "rival", sites: ["harbour", "beach", "pier"] },
      { name: "Centre", gain: 2, sites: ["market"] },
    ],
    cap: [{ most: 1, sites: ["market", "beach"] }],
  });
});

test("a scenario that is not edited comes back as it was", async ({ page, open }) => {
  await open("--example", "clinics");
  expect(await scenario(page)).toEqual(JSON.parse(landgrab("example", "clinics", "--json")));
});

test("a pasted block fills the grid, and adds rows", async ({ page, open }) => {
  await open("--example", "starter");
  await field(page, "Site of beach").focus();
  await paste(page, 'dune\t41\t11\tSeafront\r\n"the ""old""\nmill"\t1.2k\t7\t\r\n');
  const { site, bonus } = await scenario(page);
  expect(site.slice(4)).toEqual([
    { id: "dune", cost: 41, gain: 11, region: "Seafront" },
    { id: 'the "old" mill', cost: 1200, gain: 7 },
  ]);
  expect(bonus[0].sites).toEqual(["harbour", "dune"]);
});

test("a paste that may have been misread says so", async ({ page, open }) => {
  await open("--example", "starter");
  await field(page, "Price of market").focus();
  await paste(page, "400.000\t61.500");
  await expect(page.getByText("The point in “400.000” is read as a decimal point")).toBeVisible();
  await expect(field(page, "Gain of market")).toHaveAccessibleDescription(/read as 61.5.*write 61500/);
  await field(page, "Longitude of market").focus();
  await paste(page, "3\tx\ty");
  await expect(page.getByText("2 pasted cells fell past the last column")).toBeVisible();
});

test("the chosen site stays chosen while its name passes through another's", async ({ page, open }) => {
  await open("--example", "starter");
  await press(page, "Show beach and its what-ifs");
  await field(page, "Site of beach").selectText();
  await page.keyboard.type("station 2");
  await expect(page.locator(".site-card h2")).toHaveText("station 2 Seafront");
  await press(page, "Close");
  await expect(page.getByRole("button", { name: "Show station 2" })).toBeFocused();
});

test("an empty market says what to do", async ({ page, open }) => {
  await open();
  await press(page, "Start with no sites");
  await field(page, "Our cash").fill("10");
  await field(page, "Rival's cash").fill("10");
  await expect(page.getByText("There are no sites yet")).toBeVisible();
  await press(page, "Add a site");
  await paste(page, "mill\t10\t3\n");
  await expect(summary(page)).toContainText("Buy 1 site for 10.");
});
