import { readFileSync } from "node:fs";
import { downloaded, drop, expect, field, list, press, summary, tab, test } from "./fixtures.js";
import { landgrab } from "./harness.js";

test("the downloads are the command's own files", async ({ page, open }) => {
  await open("--example", "starter");
  await field(page, "Our cash").fill("110");
  await tab(page, "Files");
  await list(page, "It calls a turn a").selectOption("quarter");
  await expect(page.locator(".summary").getByText("Up to date")).toBeVisible();
  const { path } = await downloaded(page, "Scenario as TOML");
  expect(landgrab("show", path)).toEqual(landgrab("show", "--example", "starter", "--cash", "110"));
  expect((await downloaded(page, "Sites as CSV")).text).toEqual(`\ufeff${landgrab("sites", path, "--csv")}`);
  expect((await downloaded(page, "Expected game as CSV")).text).toMatch(/^\ufeffturn,firm,buy,.*\n1,us,/);
  expect((await downloaded(page, "Openings as CSV")).text).toMatch(/^\ufeffrank,buy,/);
  const [report, headline] = [
    await downloaded(page, "Report for a board"),
    await summary(page).locator(".figure").first().textContent(),
  ];
  expect(report.text).toContain(`<h2>${headline}</h2>`);
  expect(report.text).toMatch(/^<!doctype html>.*of our 110.*a quarter/s);
});

test("certificates are made, and checked when they are dropped in", async ({ page, open, allow }) => {
  allow(/status of 422/);
  await open("--example", "starter");
  await tab(page, "Files");
  let bytes;
  for (const question of ["advice", "value", "budget", "winner"]) {
    await list(page, "What to prove").selectOption(question);
    const { path } = await downloaded(page, "Download a certificate");
    expect(landgrab("verify", "--example", "starter", path)).toContain("The certificate holds");
    bytes = readFileSync(path);
  }
  await tab(page, "Advice");
  await drop(page, "five.proof", bytes);
  await expect(page.locator(".message.success")).toContainText("The certificate holds: we win");

  await field(page, "Our cash").fill("10");
  await expect(page.locator(".message.success")).toBeHidden();
  await drop(page, "five.proof", bytes);
  await expect(page.getByRole("alert")).toContainText(/is rejected.*made for other figures/);
  await press(page, "Undo");
  await drop(page, "cut.proof", bytes.subarray(0, -5));
  await expect(page.getByRole("alert")).toContainText("truncated");
});
