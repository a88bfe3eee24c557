// The licences of the npm packages that we pass on.
import { readdirSync, readFileSync } from "node:fs";

/** @param {string} name */
function licenceOf(name) {
  const folder = `node_modules/${name}`;
  const { version, license, author } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  const text = file ? readFileSync(`${folder}/${file}`, "utf8") : `Copyright (c) ${author}\n`;
  return `${name} ${version} (${license})\n\n${text}`;
}

/** @param {string[]} packages */
export const licencesOf = (packages) => packages.map(licenceOf).join(`\n${"-".repeat(72)}\n\n`);
