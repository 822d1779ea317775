const bundles = new Map();

/** A word's rows in each table of evidence. */
async function evidenceOf(number) {
  const id = `bundle-${Math.floor(number / index.wordsInBundle)}`;
  if (!bundles.has(id)) bundles.set(id, unpack(id));
  const own = ([name, { columns, data }]) => [name, records({ columns, data: data.filter((row) => row[0] === number) })];
  return Object.fromEntries(Object.entries(await bundles.get(id)).map(own));
}

const note = (...text) => element("p", { class: "note" }, text);
const part = (heading, ...content) => element("div", {}, element("h4", {}, heading), content);
const reasonText = ({ reason }) => (["new", "lost"].includes(reason) ? reason : `not tested: ${reason}`);

function smallTable(headings, rows, style = "") {
  const head = headings.length > 0 &&
    element("thead", {}, element("tr", {}, headings.map((text) => element("th", { scope: "col" }, text))));
  return element("div", { class: "scroll" }, element("table", { class: style }, head, element("tbody", {}, rows)));
}

function verdict(row, comparison) {
  const span = `From ${pairName(comparison)}`;
  if (!row) return `${span} it has under ${index.fewestListed} uses.`;
  const uses = `${span} it went from ${thousands(row.count_a)} to ${thousands(row.count_b)} uses`;
  if (row.reason) return `${uses}, and is ${reasonText(row)}.`;
  if (row.q === null) return `${uses}. Its effect is ${decimal(row.effect, 2)}, but there is ${comparison.note}.`;
  const outcome = row.q < index.rate && row.q_peers < index.rate ? "Its use changed more than that of words as frequent"
    : row.q < index.rate ? "Its use changed, but not clearly more than that of words as frequent"
    : "Its contexts differ no more than chance allows, so read what follows as noise";
  return `${uses}. ${outcome} (effect ${decimal(row.effect, 2)}, q ${probability(row.q)}, q peers ${probability(row.q_peers)}).`;
}

function changeChart(rows) {
  if (!rows.length) return note("This word is too rare for its distances to be analysed.");
  const pairs = periods.slice(0, -1);
  const values = (key) => pairs.map(({ period }) => rows.find((row) => row.period === period)?.[key] ?? null);
  return [
    lineChart("Change", pairs.map(({ period }, at) => `${yearName(period)}→${yearName(periods[at + 1].period)}`), [
      { name: "Genuine", style: "genuine", values: values("genuine") },
      { name: "Shuffled", style: "control", values: values("shuffle") },
    ]),
    note(`Cosine distance in ${byId("word").dataset.measure}. Only what exceeds the shuffled line can be change.`),
  ];
}

function frequencyChart(rows) {
  const perMillion = periods.map(({ period, last_year }) => {
    for (const row of rows) {
      const comparison = index.comparisons[row.pair];
      const side = ["a", "b"].find((each) => sideYears(comparison, each) === years(period, last_year));
      if (side) return (1e6 * row[`count_${side}`]) / comparison[`tokens_${side}`];
    }
    return null;
  });
  return [
    lineChart("Frequency", periods.map(({ period }) => yearName(period)), [
      { name: "Uses per million words", style: "genuine", values: perMillion },
    ]),
    perMillion.includes(null) && note(`Periods without a point have under ${index.fewestListed} uses.`),
  ];
}

function contextTable(rows) {
  const percent = (share) => `${(100 * share).toFixed(1)}%`;
  const line = (row) => tableRow(element("span", inCorpusLanguage, row.context),
    percent(row.share_a), percent(row.share_b), decimal(row.contribution, 2));
  return rows.length ? smallTable(["Context", "Before", "After", "Adds to effect"], rows.map(line)) : note("None.");
}

function quotation(row) {
  const source = [yearName(row.year), row.document || `${thousands(row.count)} times in the sample`, row.context && `for “${row.context}”`];
  return element("blockquote", {},
    element("div", inCorpusLanguage,
      row.cut_before && "… ", row.before, element("mark", {}, row.match), row.after, row.cut_after && " …"),
    element("cite", {}, source.filter(Boolean).join(" · ")));
}

function evidenceInPair(evidence, pair) {
  const where = (name, key, value) => evidence[name].filter((row) => row.pair === pair && row[key] === value);
  const [others] = where("contexts", "direction", "other");
  return others ? [
    element("div", { class: "pair" }, ["lost", "gained"].map((direction) =>
      part(`Contexts ${direction}`, contextTable(where("contexts", "direction", direction))))),
    note(`Percentages are shares of the word’s contexts. All other contexts add ${decimal(others.contribution, 2)}.`),
    element("div", { class: "pair" }, ["a", "b"].map((side) =>
      part(`In ${sideYears(index.comparisons[pair], side)}`, where("quotations", "side", side).map(quotation)))),
  ] : null;
}

function neighbourTable(rows, pair) {
  const link = (word, at) => [at ? ", " : "", numbers.has(word) ? wordLink(word, pair) : word];
  const line = ({ period, neighbours }) => tableRow(
    years(period, periods.find((each) => each.period === period).last_year),
    element("span", inCorpusLanguage, neighbours.split(" ").map(link)));
  return rows.length ? smallTable([], rows.map(line), "neighbours") : note("It has no vector in the samples.");
}

function comparisonTable(word, rows) {
  const line = (row) => {
    const name = wordLink(word, row.pair, pairName(index.comparisons[row.pair]));
    if (row.reason) return filled(tableRow(name), {}, [element("td", { colspan: 4, class: "muted" }, reasonText(row))]);
    return tableRow(name, decimal(row.score, 1), decimal(row.effect, 2), probability(row.q), probability(row.q_peers));
  };
  return smallTable(["Periods", "Score", "Effect", "q", "q peers"], rows.map(line), "comparisons");
}

async function wordPage(word, pair) {
  const back = element("a", { href: "#words", class: "note back" }, "← All words");
  const heading = element("h3", { tabindex: -1, ...inCorpusLanguage }, word);
  if (!numbers.has(word)) return [back, heading, element("p", {}, "This word is too rare here, or absent.")];
  const number = numbers.get(word);
  const evidence = await evidenceOf(number);
  const rows = [...results.filter((row) => row.number === number), ...evidence.untested].sort((a, b) => a.pair - b.pair);
  const row = rows.find((each) => each.pair === pair);
  return [
    back,
    filled(heading, {}, row && !row.reason ? tags(row) : []),
    element("p", {}, verdict(row, index.comparisons[pair])),
    evidenceInPair(evidence, pair),
    element("div", { class: "pair" },
      part("Change over time, against its control", changeChart(evidence.change)),
      part("Frequency", frequencyChart(rows))),
    part("Nearest neighbours", neighbourTable(evidence.neighbours, pair)),
    rows.length > 0 && part("In each comparison", comparisonTable(word, rows)),
  ];
}
