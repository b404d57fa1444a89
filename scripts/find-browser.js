// Prints the path of a browser that is installed, or that build.sh has downloaded into the given folder.

import { getInstalledBrowsers } from "@puppeteer/browsers";
import { findBrowser } from "./browsers.js";

const [name, cacheDir] = process.argv.slice(2);
try {
  console.log(findBrowser(name));
} catch {
  const downloaded = (await getInstalledBrowsers({ cacheDir })).find(({ browser }) => browser === name);
  if (!downloaded) process.exit(1);
  console.log(downloaded.executablePath);
}
