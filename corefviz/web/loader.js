// Gives an address to each ES module that came as text; assets.py prepares them.

/**
 * @param {(string | number)[][]} sources In pieces. A number stands for an earlier one's address.
 * @param {number[]} entries
 */
export function link(sources, entries) {
  const addresses = /** @type {string[]} */ ([]);
  for (const pieces of sources) {
    const text = pieces.map((piece) =>
      typeof piece === "number" ? `"${addresses[piece]}"` : piece,
    );
    addresses.push(URL.createObjectURL(new Blob([text.join("")], { type: "text/javascript" })));
  }
  return entries.map((entry) => addresses[entry]);
}
