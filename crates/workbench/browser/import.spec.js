import { readFileSync } from "node:fs";
import { downloaded, drop, expect, field, list, paste, press, summary, tab, test } from "./fixtures.js";

const MESSY = `Gyms for sale
Name,Town,Asking price,EBITDA,Profit last year
Alder,Leeds,"$1,200,000",210k,200k
Birch,Leeds,Not disclosed,90k,80k
Cedar,York,850k,-12000,10k
Elm,York,640k,120k,100k
Fir,York,700k,110k,90k
`;

test("a dropped table is put right in place, and leads to advice", async ({ page, open }) => {
  await open();
  await drop(page, "gyms.csv", MESSY);
  await list(page, "Gain").selectOption({ label: "D: EBITDA" });
  await expect(field(page, "Cell C4")).toHaveAccessibleDescription(/"Not disclosed", which cannot be read as a cost/);
  await expect(field(page, "Cell D5")).toHaveAccessibleDescription(/is a loss.*Write 0 there, or delete the row/);
  await expect(page.getByRole("button", { name: "Use these sites" })).toBeDisabled();

  await field(page, "Cell D5").fill("15k");
  await page.keyboard.press("Enter");
  await expect(page.getByText("1 thing to put right")).toBeVisible();
  await press(page, "Leave out incomplete rows");
  await expect(page.getByText("Read 4 sites.")).toBeVisible();
  await page.getByLabel("Use row 7").uncheck();
  await expect(page.getByText("Read 3 sites.")).toBeVisible();
  await page.reload();
  await expect(page.getByText("Read 3 sites.")).toBeVisible();
  await expect(page.getByText("= 1,200,000")).toBeVisible();

  await press(page, "Use these sites");
  await expect(field(page, "Our cash")).toBeFocused();
  await expect(page.getByText("2 values to fill in or put right")).toBeVisible();
  await expect(field(page, "Gain of Cedar")).toHaveValue("15000");
  await field(page, "Our cash").fill("2.1M");
  await field(page, "Rival's cash").fill("0");
  await expect(summary(page)).toContainText("$345,000 proved");
  await expect(page.locator("#notes")).toContainText('cell D5 was changed on import, from "-12000" to "15k"');
  await expect(page.locator("#notes")).toContainText('left out by choice: "Fir" (row 7)');
});

test("pasted cells are read, and a message's option is a button", async ({ page, open }) => {
  await open();
  await expect(page.getByText("Try an example")).toBeVisible();
  await paste(page, "Nombre\tPrecio\tBeneficio\tZona\nA\t1.200\t300\tSur\nB\t2.400\t500\tSur\n");
  await page.getByRole("button", { name: "Decimal mark: Comma" }).first().click();
  await page.getByText("More options").click();
  await field(page, "Bonus per region, in %").fill("12,5");
  await press(page, "Use these sites");
  await expect(field(page, "Bonus per region, in %")).toBeFocused();
  await field(page, "Bonus per region, in %").fill("12.5");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Read 2 sites, 1 bonus.")).toBeVisible();
  await press(page, "Use these sites");
  await expect(field(page, "Price of B")).toHaveValue("2400");
  await tab(page, "Bonuses");
  await expect(field(page, "Pays of Sur")).toHaveValue("12.5%");
});

test("a workbook is chosen as a file, or given to the command", async ({ page, open }) => {
  const workbook = `${import.meta.dirname}/../../formats/tests/table/facts.xls`;
  await open();
  await page.locator("input[type=file]").setInputFiles(workbook);
  await expect(page.getByText("could each hold the sites")).toBeVisible();
  await list(page, "Sheet").selectOption("Scale");
  await expect(page.getByText("= 60,000")).toBeVisible();
  await open(workbook, "--sheet", "Scale", "--cash", "420k", "--rival-cash", "0");
  await press(page, "Use these sites");
  await expect(summary(page)).toContainText("60,000 € proved");
});

test("typing goes on undisturbed while a table with no headings is read again", async ({ page, open }) => {
  await open();
  await drop(page, "bare.csv", "Alder,400,61\nBirch,500,80\n");
  await page.getByLabel("It has no row of headings").check();
  await list(page, "Price").selectOption({ label: "B: Column B" });
  await list(page, "Gain").selectOption({ label: "C: Column C" });
  await expect(page.getByText("Read 2 sites.")).toBeVisible();
  await field(page, "Cell B1").fill("450");
  await page.keyboard.press("Tab");
  await expect(page.getByText("Cell B1 was changed")).toBeVisible();
  await page.keyboard.type("70\n");
  await expect(page.getByText('Cell C1 was changed on import, from "61" to "70"')).toBeVisible();
});

test("a second table becomes a case, and takes no amount from one in another unit", async ({ page, open }) => {
  await open("--example", "starter");
  await expect(summary(page)).toBeVisible();
  for (const [unit, cash, bonuses] of [
    ["k€", "100", 1],
    ["€", "", 0],
  ]) {
    await drop(page, "new.csv", `Name,Price (${unit}),Gain (${unit}),Region\npier,50,9,Seafront\n`);
    await press(page, "Use these sites");
    await expect(page.getByText("takes what its table does not say from “Base case”")).toBeVisible();
    await expect(field(page, "Our cash")).toHaveValue(cash);
    await expect(page.locator(".bonuses td.name")).toHaveCount(bonuses);
  }
  await expect(page.getByText(/in another unit, €.*left out: 1\./)).toBeVisible();
});

test("a file that cannot be read says where and why", async ({ page, open, allow }) => {
  allow(/status of 422/);
  await open();
  await drop(page, "market.toml", '[[site]]\nid = "a"\ncots = 1\n');
  await expect(page.getByRole("alert")).toContainText(/market.toml, line 3: Unknown key "cots".*Did you mean "cost"\?/);
});

test("downloaded work opens again, and earlier work is listed and deleted", async ({ page, open }) => {
  await open();
  await press(page, /^starter/);
  await field(page, "Price of beach").fill("forty");
  await tab(page, "Files");
  const { path } = await downloaded(page, "All my work");
  await page.getByRole("link", { name: "landgrab" }).click();
  await press(page, "Delete Five cafés");
  await press(page, "Delete");
  await expect(page.getByText("Carry on")).toBeHidden();
  await expect(page.getByText("Try an example")).toBeVisible();
  await drop(page, "copy.json", readFileSync(path));
  await expect(field(page, "Price of beach")).toHaveValue("forty");
});

test("markup in a user's text stays text on every screen", async ({ page, open }) => {
  const name = '<img src=x onerror=alert(1)> style="color:red" </script>';
  await open();
  await drop(
    page,
    "<img src=x>.csv",
    `Name\tPrice\tGain\tRegion\tLat\tLon\n${name}\t10\t5\t${name}\t40\t3\nb\t20\t4\tr\t41\t4\n`,
  );
  await expect(field(page, "Cell A2")).toHaveValue(name);
  await press(page, "Use these sites");
  for (const [label, value] of [
    ["Our cash", "10"],
    ["Rival's cash", "5"],
    ["Target", "9"],
  ])
    await field(page, label).fill(value);
  await tab(page, "Firms and rules");
  for (const label of ["Our name", "Rival's name", "Title", "Unit", "Your word for gain"])
    await field(page, label).fill(name);
  await expect(page.locator(".advice .answer:not([inert]) #advice tbody th").first()).toHaveText(name);
  await page.locator("#advice").getByRole("button", { name }).click();
  await press(page, `${name} takes it`);
  await tab(page, "Compare");
  await expect(page.locator(".compare .abreast thead")).toContainText(`${name}: ${name} takes it`);
  await press(page, "Base case");
  await tab(page, "Tree");
  await expect(page.locator(".branches")).toContainText(`${name} to move`);
  await tab(page, "War game");
  await press(page, "Start the game");
  await press(page, "Hint");
  await expect(page.locator(".game .message.info")).toContainText("onerror");
  await expect(page.locator("img")).toHaveCount(1);
});
