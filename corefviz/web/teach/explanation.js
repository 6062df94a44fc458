// MUC, B³ and CEAF-e of any grouping, for a page that has no kernel. A test holds this to
// metrics/explanation.py.

/** @import { Accounts, ChangedScore, DrawnAccount, Explained } from "./messages.js" */
/** @import { Grouped, Groupings, Metric } from "./types.js" */

/** @typedef {{mentions: number[], other: number}} Piece Its `other` entity is -1 if there is none. */
/** @typedef {{size: number, pieces: Piece[]}} Entity */

export const MELA_METRICS = /** @type {Metric[]} */ (["muc", "bcub", "ceafe"]);

/**
 * @param {Groupings} groupings
 * @returns {Explained}
 */
export function explainChange({ now, before, singletons }) {
  const [present, earlier] = [now, before].map((grouped) => explain(grouped, singletons));
  for (const [metric, score] of Object.entries(present.scores)) {
    score.change = Number((score.f1 - earlier.scores[metric].f1).toFixed(12));
  }
  return present;
}

/**
 * @param {Grouped} grouped
 * @param {string} singletons
 * @param {boolean} twins Each mention has a dummy in its entity, as when a system votes.
 * @returns {Explained}
 */
export function explain(grouped, singletons, twins = false) {
  const sides = [grouped.key, grouped.response].map((groups) => partition(groups, singletons));
  const [keys, responses] = [cutUp(sides[0], sides[1]), cutUp(sides[1], sides[0])];
  const mates = bestPairs(keys, responses);
  const reverse = new Map([...mates].map(([key, response]) => [response, key]));
  const key = accounts(keys, responses, mates, twins);
  const response = accounts(responses, keys, reverse, twins);
  const scores = /** @type {Record<string, ChangedScore>} */ ({});
  for (const metric of MELA_METRICS) {
    const [recall, precision] = [key, response].map(({ sums }) => ratio(...sums[metric]));
    const f1 = ratio(2 * recall * precision, recall + precision);
    scores[metric] = { recall, precision, f1, change: 0 };
  }
  const mela = sum(MELA_METRICS.map((metric) => scores[metric].f1)) / MELA_METRICS.length;
  scores.mela = { recall: 0, precision: 0, f1: mela, change: 0 };
  return { key, response, scores };
}

const ratio = (/** @type {number} */ above, /** @type {number} */ below) =>
  below ? above / below : 0;
const sum = (/** @type {number[]} */ terms) => terms.reduce((total, term) => total + term, 0);
const shared = (/** @type {Piece} */ { mentions, other }) => (other < 0 ? 0 : mentions.length);

/**
 * @param {Iterable<number>} mentions
 * @param {(mention: number) => number} groupOf
 */
function groupBy(mentions, groupOf) {
  const groups = /** @type {Map<number, number[]>} */ (new Map());
  for (const mention of mentions) {
    const group = groupOf(mention);
    groups
      .set(group, groups.get(group) ?? [])
      .get(group)
      ?.push(mention);
  }
  return [...groups];
}

/**
 * @param {number[]} groups
 * @param {string} singletons
 */
function partition(groups, singletons) {
  return groupBy(groups.keys(), (mention) => groups[mention])
    .filter(([group, { length }]) => group >= 0 && (singletons === "keep" || length > 1))
    .map(([, mentions]) => mentions);
}

/**
 * @param {number[][]} side
 * @param {number[][]} other
 * @returns {Entity[]}
 */
function cutUp(side, other) {
  const inOther = new Map(other.flatMap((entity, number) => entity.map((m) => [m, number])));
  return side.map((entity) => ({
    size: entity.length,
    pieces: groupBy(entity, (mention) => inOther.get(mention) ?? -1 - mention).map(
      ([number, mentions]) => ({ mentions, other: Math.max(number, -1) }),
    ),
  }));
}

/**
 * @param {Entity} entity
 * @param {Piece} piece
 * @param {Entity[]} others
 */
function similarity({ size }, piece, others) {
  return piece.other < 0 ? 0 : (2 * shared(piece)) / (size + others[piece.other].size);
}

/**
 * @param {Entity[]} side
 * @param {Entity[]} others
 * @param {Map<number, number>} mates
 * @param {boolean} twins
 * @returns {Accounts}
 */
function accounts(side, others, mates, twins) {
  const first = (/** @type {Entity} */ { pieces }) => pieces[0].mentions[0];
  /** @type {DrawnAccount[]} */
  const entities = side.map((entity, number) => {
    const { size, pieces } = entity;
    const mated = pieces.find(({ other }) => other === mates.get(number));
    const [found, dummies] = twins ? [sum(pieces.map(shared)), size] : [0, 0];
    return {
      first: first(entity),
      size,
      terms: {
        muc: [size - pieces.length + found, size - 1 + dummies],
        bcub: [sum(pieces.map((piece) => shared(piece) ** 2)) / size, size],
        ceafe: [mated ? similarity(entity, mated, others) : 0, 1],
      },
      mate: mated
        ? {
            first: first(others[mated.other]),
            size: others[mated.other].size,
            shared: shared(mated),
          }
        : null,
      rows: pieces.flatMap((piece) =>
        piece.mentions.map((mention, place) => {
          const alone = { count: 1, pieces: null, credit: null };
          return { mention, shared: shared(piece), isLinked: place > 0, ...alone };
        }),
      ),
    };
  });
  /** @type {(some: DrawnAccount[]) => Accounts["sums"]} */
  const summed = (some) =>
    Object.fromEntries(
      MELA_METRICS.map((metric) => {
        const [earned, possible] = [0, 1].map((k) =>
          sum(some.map(({ terms }) => terms[metric][k])),
        );
        return [metric, [earned, possible]];
      }),
    );
  return { entities, restCount: 0, rest: summed([]), sums: summed(entities) };
}

/**
 * CEAF-e's alignment, by the Hungarian method. Columns past the responses stand for no partner.
 * @param {Entity[]} keys
 * @param {Entity[]} responses
 */
function bestPairs(keys, responses) {
  const gains = keys.map(
    (key) => new Map(key.pieces.map((p) => [p.other, similarity(key, p, responses)])),
  );
  const start = Math.max(keys.length, responses.length);
  const [rowPrices, prices] = [new Float64Array(keys.length), new Float64Array(start + 1)];
  const [holder, before] = [new Int32Array(start + 1).fill(-1), new Int32Array(start + 1)];
  for (const row of keys.keys()) {
    const [slack, seen] = [new Float64Array(start).fill(Infinity), new Uint8Array(start + 1)];
    let column = start;
    for (holder[start] = row; holder[column] >= 0; ) {
      const from = holder[column];
      let [least, next] = [Infinity, 0];
      seen[column] = 1;
      for (let to = 0; to < start; to++) {
        if (seen[to]) continue;
        const cost = -(gains[from].get(to) ?? 0) - rowPrices[from] - prices[to];
        if (cost < slack[to]) [slack[to], before[to]] = [cost, column];
        // Of equals, a free column ends the search at once.
        if (slack[to] < least || (slack[to] === least && holder[next] >= 0))
          [least, next] = [slack[to], to];
      }
      for (let each = 0; each <= start; each++) {
        if (seen[each]) rowPrices[holder[each]] += least;
        if (seen[each]) prices[each] -= least;
        else slack[each] -= least;
      }
      column = next;
    }
    for (; column !== start; column = before[column]) holder[column] = holder[before[column]];
  }
  const held = responses.map(
    (_, column) => /** @type {[number, number]} */ ([holder[column], column]),
  );
  return new Map(held.filter(([row, column]) => gains[row]?.get(column)));
}
