/** The position of the quote that closes the string which opens at `start`. */
function closingQuote(json: string, start: number): number {
  for (let end = json.indexOf('"', start + 1); ; end = json.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (json[end - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return end;
  }
}

/**
 * The first key that an object of this valid JSON has twice; JSON.parse would keep only its last value.
 * The search jumps over numbers, which are most of a large file.
 */
export function findDuplicateKey(json: string): { key: string; position: number } | undefined {
  const landmark = /["{}]/g;
  const colon = /\s*:/y;
  const openObjects: Set<string>[] = [];
  while (landmark.test(json)) {
    const position = landmark.lastIndex - 1;
    if (json[position] === "{") openObjects.push(new Set());
    else if (json[position] === "}") openObjects.pop();
    else {
      const end = closingQuote(json, position) + 1;
      landmark.lastIndex = end;
      colon.lastIndex = end;
      if (!colon.test(json)) continue;
      const spelling = json.slice(position + 1, end - 1);
      const key: string = spelling.includes("\\") ? JSON.parse(`"${spelling}"`) : spelling;
      const keys = openObjects[openObjects.length - 1];
      if (keys.has(key)) return { key, position };
      keys.add(key);
    }
  }
  return undefined;
}
