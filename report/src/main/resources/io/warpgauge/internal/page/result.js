/**
 * @typedef {{ key?: string, name: string, status: string, message?: string, gpu?: string, epochMillis?: number, commit?: string, branch?: string, run?: string, accept?: string, comparisons?: Comparison[], diagnoses?: KernelDiagnosis[] }} Result
 * @typedef {{ result: Result, source: string, view: string, address: Address, earlier: boolean, overview: boolean }} Test
 */

/**
 * Shows a message whole. Its sentences wrap. Its tables keep their columns, and are folded where the page has better ones.
 * @type {(message: string, foldsTables: boolean) => HTMLElement}
 */
function messageBlock(message, foldsTables) {
  const block = element("div", "message");
  /** @type {HTMLElement | null} */
  let table = null;
  for (const [place, line] of message.split("\n").entries()) {
    if (place === 0 || !/\S {2,}\S/.test(line)) {
      table = null;
      block.append(element("p", "", line.trim()));
    } else if (table) {
      table.append(`\n${line}`);
    } else {
      table = element("pre", "", line);
      block.append(
        foldsTables ? element("details", "", element("summary", "faint", "The table as text"), table) : table,
      );
    }
  }
  return block;
}

/** @type {(command: string) => HTMLElement} */
function commandBox(command) {
  const text = element("code", "", command);
  const copy = button("Copy", () => {
    getSelection()?.selectAllChildren(text);
    navigator.clipboard?.writeText(command).then(
      () => copy.replaceChildren("Copied"),
      () => {},
    );
  });
  return element(
    "div",
    "",
    element("h4", "", "If the change is intended, accept it"),
    element("div", "command", text, copy),
  );
}

/** Says how a test ended, and when and where it ran. @type {(test: Test, view: View | null) => HTMLElement} */
function resultSection(test, view) {
  const { name, status, message, gpu, epochMillis, commit, branch, comparisons = [] } = test.result;
  const facts = [
    gpu,
    view?.windowNanos &&
      `${counted(view.launches ?? 0, "launch", "launches")} and ${counted(view.copies ?? 0, "copy", "copies")} in ${time(view.windowNanos)}`,
    test.source,
    commit && `commit ${commit.slice(0, 10)}`,
    branch && `branch ${branch}`,
    epochMillis && new Date(epochMillis).toLocaleString(),
  ];
  const about = element(
    "section",
    "",
    element("h2", "", name),
    element("p", "faint", element("b", status, status), ...facts.filter(Boolean).map((fact) => ` · ${fact}`)),
  );
  if (epochMillis && (test.earlier || isDayOld(test.result))) {
    const why = test.earlier ? " The test was not in the latest run, so it may end differently now." : "";
    about.append(
      element("p", "old", `This result is from ${test.earlier ? "an earlier run, " : ""}${ago(epochMillis)}.${why}`),
    );
  }
  if (message) {
    about.append(messageBlock(message, comparisons.length > 0));
  }
  if (test.result.accept) {
    about.append(commandBox(test.result.accept));
  }
  if (!view) {
    const why = test.view
      ? "The page has no room for this timeline. Run warpgauge report on the test's profile."
      : "No GPU work was recorded.";
    about.append(element("p", "faint", why));
  }
  return about;
}
