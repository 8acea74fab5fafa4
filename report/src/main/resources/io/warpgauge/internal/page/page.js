/**
 * @typedef {{ sections: HTMLElement[], timeline?: Timeline | null }} Content
 * @typedef {{ title: string, address: Address, anchor: HTMLAnchorElement, content: () => Content }} Entry
 */

/** Returns the tests, those of the latest run first. A view stays text until its test is shown. */
function readTests() {
  /** @type {Test[]} */
  const tests = [];
  for (const data of document.querySelectorAll("script.overview, script.result, script.source, script.view")) {
    const text = data.textContent ?? "";
    if (data.className === "result" || data.className === "overview") {
      const overview = data.className === "overview";
      tests.push({ result: JSON.parse(text), source: "", view: "", address: {}, earlier: false, overview });
    } else if (data.className === "source") {
      tests[tests.length - 1].source = JSON.parse(text);
    } else {
      tests[tests.length - 1].view = text;
    }
  }
  /** @type {Map<string, number>} */
  const seen = new Map();
  for (const test of tests) {
    const address = { test: test.result.key ?? test.result.name, source: test.source || undefined };
    const place = (seen.get(addressBar.hash(address)) ?? 0) + 1;
    seen.set(addressBar.hash(address), place);
    test.address = { ...address, place: place > 1 ? String(place) : undefined };
  }
  markEarlier(tests);
  return tests.sort((a, b) => Number(a.earlier) - Number(b.earlier));
}

/** @type {(test: Test) => Content} */
function testContent(test) {
  /** @type {View | null} */
  const view = test.view ? JSON.parse(test.view) : null;
  const parts = view?.path?.parts.map((part) => part.words) ?? [];
  const timeline =
    view?.timeline && !view.noTimeline ? new Timeline(new Lanes(view.timeline, parts), test.address) : null;
  const sections = [
    resultSection(test, view),
    ...(test.result.comparisons ?? []).map((comparison) => comparisonSection(comparison, timeline)),
    ...diagnosisSections(test.result.diagnoses ?? []),
    ...(view && timeline ? viewSections(view, timeline) : view ? untimedSections(view) : []),
  ];
  return { sections, timeline };
}

/** An address without a source means the first test of that key, on whichever machine. @type {(entries: Entry[], address: Address) => Entry | undefined} */
function entryAt(entries, { trend, test, source, place }) {
  if (trend === undefined && test === undefined) {
    return entries[0];
  }
  const fitting = entries.filter(({ address }) => address.place === place && (!source || address.source === source));
  // A person writes a test's name as a log gives it, and not its key.
  const sought = `.${searchable(withoutExtras(test ?? ""))}`;
  return (
    fitting.find(({ address }) => address.test === test) ??
    fitting.find(
      ({ address, title }) =>
        test && [address.test ?? "", title].some((name) => `.${searchable(withoutExtras(name))}`.endsWith(sought)),
    )
  );
}

/** @type {(entries: Entry[], address: Address) => Content} */
function notFound(entries, address) {
  const why = entries.length ? `This page has no ${address.test ?? "trend"}. ` : "No test left a result.";
  const way =
    entries.length === 1
      ? ["It has only ", link(entries[0].address, entries[0].title), "."]
      : entries.length
        ? ["Choose from the list."]
        : [];
  return { sections: [section("Not found", element("p", "", why, ...way))] };
}

function start() {
  const tests = readTests();
  /** @type {Trend | null} */
  const trend = JSON.parse(document.querySelector("script.trend")?.textContent ?? "null");
  const list = new TestList();
  /** @type {Entry[]} */
  const entries = [];
  if (trend) {
    const [title, address] = [`Trend over ${trend.runs.length} runs`, { trend: "" }];
    const content = () => ({ sections: [trendElement(trend)] });
    entries.push({ title, address, anchor: list.add(address, title, []), content });
  }
  for (const test of tests) {
    const content = () => testContent(test);
    entries.push({ title: test.result.name, address: test.address, anchor: list.addTest(test), content });
  }
  const main = Object.assign(element("main", ""), { tabIndex: -1 });
  document.body.prepend(
    element("header", "", element("h1", "", "Warpgauge"), ...tally(tests.filter((test) => !test.overview))),
    element("div", entries.length === 1 ? "layout alone" : "layout", list.element, main),
  );

  /** @type {Content & { entry?: Entry }} */
  let shown = { sections: [] };
  addressBar.start((address, followed) => {
    const entry = entryAt(entries, address);
    if (!entry || entry !== shown.entry) {
      shown = { entry, ...(entry?.content() ?? notFound(entries, address)) };
      main.replaceChildren(...shown.sections);
      list.mark(entry?.anchor);
      document.title = `${entry?.title ?? "Not found"} · Warpgauge`;
    }
    shown.timeline?.open(address);
    if (address.name !== undefined || address.stretch || address.at) {
      shown.timeline?.element.scrollIntoView({ block: "nearest" });
      shown.timeline?.uncover();
      if (followed) {
        shown.timeline?.scroller.focus({ preventScroll: true });
      }
    } else if (followed) {
      // In a narrow window the list is above the test, and would hide that anything had happened.
      main.focus({ preventScroll: true });
      scrollTo(0, main.offsetLeft > list.element.offsetLeft ? 0 : main.offsetTop);
    }
  });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => shown.timeline?.draw());
}

start();
