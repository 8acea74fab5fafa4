/**
 * What the part of the URL after "#" holds: a test or the trend, and what the test's timeline shows.
 * @typedef {Record<string, string | undefined>} Address
 */

/** Browsers refuse to rewrite the address much more often than this. */
const ADDRESS_MILLIS = 350;

/** Keeps the URL and the page in step, so that links, reloading and Back work. */
const addressBar = {
  /** Is told of each new address, and whether a link on the page led to it. @type {(address: Address, followed: boolean) => void} */
  show: () => {},
  /** @type {Address | null} */
  pending: null,
  timer: 0,

  /** @type {(address: Address) => string} */
  hash(address) {
    const pairs = Object.entries(address).flatMap(([name, value]) => (value === undefined ? [] : [[name, value]]));
    return `#${String(new URLSearchParams(pairs)).replace(/^trend=$/, "trend")}`;
  },

  /** @param {(address: Address, followed: boolean) => void} show */
  start(show) {
    this.show = show;
    const read = () => {
      this.pending = null;
      show(Object.fromEntries(new URLSearchParams(location.hash.slice(1))), false);
      if (history.state) {
        document.querySelectorAll("a")[history.state.link]?.focus({ preventScroll: true });
        scrollTo(0, history.state.scrolled);
      }
    };
    history.scrollRestoration = "manual";
    addEventListener("hashchange", read);
    read();
  },

  /** Makes a step that Back undoes. @param {Address} address */
  go(address) {
    this.flush();
    if (location.hash !== this.hash(address)) {
      // Back returns to the link that was followed.
      const link = /** @type {unknown[]} */ ([...document.querySelectorAll("a")]).indexOf(document.activeElement);
      history.replaceState({ scrolled: scrollY, link }, "");
      history.pushState(null, "", this.hash(address));
    }
    this.show(address, true);
  },

  /** Notes a zoom or the like, which is no step of its own. @param {Address} address */
  amend(address) {
    this.pending = address;
    if (!this.timer) {
      this.flush();
    }
  },

  flush() {
    clearTimeout(this.timer);
    this.timer = 0;
    if (this.pending) {
      history.replaceState(null, "", this.hash(this.pending));
      this.pending = null;
      this.timer = setTimeout(() => this.flush(), ADDRESS_MILLIS);
    }
  },
};

/** @type {(address: Address, ...children: (Node | string)[]) => HTMLAnchorElement} */
function link(address, ...children) {
  const made = Object.assign(element("a", "", ...children), { href: addressBar.hash(address) });
  made.addEventListener("click", (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.shiftKey) {
      event.preventDefault();
      addressBar.go(address);
    }
  });
  return made;
}

/** @typedef {{ from: number, to: number }} Stretch */

/** @type {(stretch: Stretch | null) => string | undefined} */
function stretchText(stretch) {
  return stretch ? `${Math.round(stretch.from)}-${Math.round(stretch.to)}` : undefined;
}

/** @type {(text: string | undefined) => Stretch | null} */
function parseStretch(text) {
  const [, from, to] = /^(\d{1,19})-(\d{1,19})$/.exec(text ?? "")?.map(Number) ?? [];
  return from < to ? { from, to } : null;
}
