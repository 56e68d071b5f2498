/** Frames a second in the real page, which draws each and so cannot pass the screen's 60. */
export async function rainInThePage(browser, address) {
  const page = await browser.newPage();
  await page.goto(address);
  await page.getByRole("button", { name: "Rain lab" }).click();
  await page.getByLabel("Drops per frame", { exact: true }).fill("3000");
  await page.getByRole("button", { name: "Erode", exact: true }).click();
  const rate = await page.evaluate(async () => {
    const drops = () => Number(document.querySelector("[aria-label=Drops]").textContent.replaceAll(",", ""));
    const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    await pause(1000);
    const [first, began] = [drops(), performance.now()];
    await pause(5000);
    return (drops() - first) / 3 / (performance.now() - began);
  });
  await page.close();
  return rate;
}
