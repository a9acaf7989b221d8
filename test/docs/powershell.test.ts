// PowerShell reads a bare a,b as an array, which npx passes on as "a b". Windows PowerShell 5 has no && or ||.
import { expect, test } from "vitest";
import { commands } from "../../src/app/cli/commands.js";
import { ritzbound } from "../support/command.js";
import { blocksOf, pages, proseOf } from "./pages.js";

function suitsPowerShell(line) {
  const bare = line.replace(/"[^"]*"/g, "").replace(/ # .*/, "");
  return !/,|&&|\|\|/.test(bare);
}

const unsuitable = (lines) => lines.filter((line) => !suitsPowerShell(line));

function commandLinesOf(page) {
  const blocks = blocksOf(page).filter(({ language }) => language === "sh");
  const spans = [...proseOf(page).matchAll(/`([^`]*)`/g)].map(([, code]) => code);
  const startsCommand = new RegExp(`^(npx |npm |ritzbound |--[a-z]|(${Object.keys(commands).join("|")}) )`);
  return [...blocks.flatMap(({ code }) => code.split("\n")), ...spans.filter((code) => startsCommand.test(code))];
}

test("bare lists and chains are found, and quoted lists and comments pass", () => {
  const bad = ["table --columns m,T", 'table --a "1,2" B=1,10', "npm install && npm test"];
  const good = ['table --columns "m,T" "B=1,10"', "audit # exits 1, as it should"];
  expect(unsuitable([...bad, ...good])).toEqual(bad);
});

test.each(pages)("the command lines of %s suit PowerShell", (page) => {
  expect(unsuitable(commandLinesOf(page))).toEqual([]);
});

test.each(Object.keys(commands))("the examples of %s --help suit PowerShell", (name) => {
  const examples = ritzbound([name, "--help"]).stdout.match(/^ +ritzbound .*/gm);
  expect(examples).not.toBeNull();
  expect(unsuitable(examples)).toEqual([]);
});
