// Each word of a search must be somewhere in a flame's card, or after `author:` and the like in that part of it.

/** @type {Record<string, "name" | "file" | "variations" | "author">} */
const parts = { name: "name", file: "file", variation: "variations", author: "author" };

/**
 * Without capitals or accents.
 * @param {string} text
 */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {Card} card */
function wordsOf(card) {
  card.words ??= folded([card.name, card.file, card.variations, card.author].join("\n"));
  return card.words;
}

/** @param {string} query Words in quotes stay together. @returns {(card: Card) => boolean} */
export function matcher(query) {
  const terms = folded(query).matchAll(/(?:(name|file|variation|author)s?:\s*)?(?:["“]([^"”]*)["”]?|(\S*))/g);
  const tests = [...terms].flatMap(([, part, phrase, word = phrase]) =>
    word ? [(/** @type {Card} */ card) => (part ? folded(card[parts[part]]) : wordsOf(card)).includes(word)] : [],
  );
  return (card) => tests.every((test) => test(card));
}
