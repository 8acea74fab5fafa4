/** Makes "Outer$Inner#method", "Outer.Inner.method" and a file's name for them alike. @type {(text: string) => string} */
function searchable(text) {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, ".");
}

/** Drops what logs and keys add to a test's name: a line, parameters or a digest. @type {(text: string) => string} */
function withoutExtras(text) {
  return text.replace(/\((?:[\w.$[\]]+(?:, ?)?)*\)|:\d+(?=\s|$)|-[0-9a-f]{8}(?:\.json)?(?=\s|$)|^\s*\[[A-Z]+\]/g, "");
}

/** The list of tests, with its filter. */
class TestList {
  constructor() {
    /** @type {{ anchor: HTMLAnchorElement, text: string }[]} */
    this.entries = [];
    this.filter = Object.assign(element("input", ""), {
      type: "search",
      placeholder: "Filter: Class#method, or a result",
      ariaLabel: "Filter",
    });
    this.none = Object.assign(element("p", "faint", "No test matches."), { hidden: true });
    this.earlier = element("h3", "old", "From earlier runs");
    this.element = element("nav", "", this.filter, this.none);
    this.filter.addEventListener("input", () => this.narrow());
    this.filter.addEventListener("keydown", (event) => {
      if (event.key === "Enter") {
        this.entries.find(({ anchor }) => !anchor.hidden)?.anchor.click();
      }
    });
  }

  /** @type {(address: Address, name: string, detail: (Node | string)[], alias?: string) => HTMLAnchorElement} */
  add(address, name, detail, alias = "") {
    const small = element("small", "faint", ...detail);
    const anchor = link(address, ...name.split(/(?<=\.)/).flatMap((part) => [part, element("wbr", "")]), small);
    this.entries.push({
      anchor,
      text: [name, alias, small.textContent ?? ""].map((text) => searchable(`${text}.`)).join(" "),
    });
    this.element.append(anchor);
    return anchor;
  }

  /** @param {Test} test */
  addTest({ result, source, address, earlier }) {
    const { status, epochMillis, comparisons = [] } = result;
    const age = epochMillis && (earlier || isDayOld(result)) ? ago(epochMillis) : "";
    const detail = [
      element("b", status, status),
      ...comparisons.map(verdictOf).map((verdict) => element("span", verdict, ` · ${verdict}`)),
      source && ` · ${source}`,
      ...(age ? [" · ", element("span", isDayOld(result) ? "old" : "", age)] : []),
    ];
    if (earlier && !this.earlier.parentNode) {
      this.element.append(this.earlier);
    }
    // A key is the class's whole name and the method's, and then a digest.
    const anchor = this.add(address, result.name, detail, (result.key ?? "").replace(/-[0-9a-f]{8}$/, ""));
    anchor.classList.toggle("earlier", earlier);
    return anchor;
  }

  /** Keeps the entries that have each of the filter's words. */
  narrow() {
    const words = withoutExtras(this.filter.value)
      .split(/[\s*]+/)
      .map(searchable);
    for (const { anchor, text } of this.entries) {
      anchor.hidden = !words.every((word) => text.includes(word));
    }
    this.earlier.hidden = !this.element.querySelector(".earlier:not([hidden])");
    this.none.hidden = this.entries.some(({ anchor }) => !anchor.hidden);
  }

  /** @param {HTMLAnchorElement | undefined} current */
  mark(current) {
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    if (current) {
      current.ariaCurrent = "page";
      const [list, entry] = [this.element.getBoundingClientRect(), current.getBoundingClientRect()];
      if (entry.top < list.top || entry.bottom > list.bottom) {
        this.element.scrollTop += entry.top - list.top - list.height / 2;
      }
    }
  }
}

/** Counts the results. Those of earlier runs are counted apart. @type {(tests: Test[]) => HTMLElement[]} */
function tally(tests) {
  /** @type {(earlier: boolean) => [string, string][]} */
  const counts = (earlier) =>
    ["failed", "skipped", "passed", "recorded"].flatMap((status) => {
      const count = tests.filter((test) => test.result.status === status && test.earlier === earlier).length;
      return count ? [[status, `${decimal(count)} ${status}`]] : [];
    });
  const before = counts(true).map(([, text]) => text);
  return [
    ...counts(false).map(([status, text]) => element("b", status, text)),
    ...(before.length ? [element("span", "old", `From earlier runs: ${before.join(", ")}`)] : []),
  ];
}
