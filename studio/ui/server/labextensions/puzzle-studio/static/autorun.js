// A JupyterLab extension with no build step. It runs a studio notebook's cells when the notebook opens, hands the
// keys to the studio, and brings back the studio's cell if the notebook's own commands did away with it.
(() => {
  // Only these exact lines are ever run unasked, and only in the studio's own kernel, which imports nothing from the
  // notebook's folder for them. So a notebook from elsewhere cannot smuggle code in.
  const LINE = /^(import studio|studio\.screen\("[a-z]+"\)|studio\.(table|findings)\(\)|)$/;
  const KERNEL = "python3";
  const SHIPPED = /(?:^|\/)notebooks\/(design|calendar|analysis|play|export)\.ipynb$/;

  const source = (cell) => cell.model.sharedModel.getSource();
  const harmless = (text) => text.split("\n").every((line) => LINE.test(line));
  const opensStudio = (text) => harmless(text) && text.includes("studio.screen(");
  const isCode = (cell) => cell.model.type === "code";
  // The keys 1 to 6 make a heading of a cell.
  const unheaded = (cell) => source(cell).replace(/^#+ /, "");
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

  const STYLE = `
    .ps-notebook .jp-WindowedPanel-outer { padding: 0 !important; }
    .ps-notebook .jp-WindowedPanel-viewport { padding: 0 !important; }
    .ps-notebook .ps-screen-cell { padding: 0 !important; }
    .ps-screen-cell .jp-Cell-outputWrapper { margin: 0 !important; }
    .ps-screen-cell :is(.jp-Cell-inputWrapper, .jp-OutputPrompt, .jp-Collapser, .jp-OutputArea-promptOverlay),
    .ps-screen-cell .jp-cell-toolbar { display: none !important; }
    .ps-screen-cell .jp-OutputArea-output { overflow: visible; }
    .ps-screen-cell:not(:has(.ps-root, [data-mime-type*="error"], [data-mime-type*="stderr"]))::before {
      content: "Opening the studio…"; display: grid; place-content: center; height: 80vh;
      color: var(--jp-ui-font-color2); font: 19px var(--jp-ui-font-family);
    }
    .ps-missing-cell {
      position: absolute; inset: auto 0 32px; z-index: 10; display: flex; align-items: center; gap: 16px;
      width: fit-content; margin: auto; padding: 12px 16px; border: 1px solid var(--jp-border-color1); border-radius: 8px;
      background: var(--jp-layout-color1); box-shadow: var(--jp-elevation-z6);
      color: var(--jp-ui-font-color1); font: 15px var(--jp-ui-font-family);
    }`;

  function adopt(app, panel) {
    const { content: notebook, context, sessionContext } = panel;
    const key = () => `puzzle-studio-place:${context.path}`;
    const root = () => screen?.node?.querySelector(".ps-root[data-theme]");
    let screen = null;
    let opened = null; // the root that was last offered the focus

    async function run() {
      const kernel = sessionContext.session?.kernel;
      if (!screen || kernel?.name !== KERNEL) return screen?.removeClass("ps-screen-cell");
      // Clicks then queue with all else. On a thread of their own they could still be closing and making widgets while
      // a reloaded page asks which there are, and that page would wait for ever.
      kernel.commsOverSubshells = "disabled";
      screen.addClass("ps-screen-cell");
      const [dirty, before] = [context.model.dirty, notebook.widgets.map(source).join()];
      const metadata = { studioPlace: sessionStorage.getItem(key()) ?? "" };
      for (const cell of notebook.widgets.filter((each) => isCode(each) && harmless(source(each)))) {
        await cell.constructor.execute(cell, sessionContext, metadata);
      }
      // Outputs alone are no reason to save, or to ask about saving.
      if (!dirty && before === notebook.widgets.map(source).join()) context.model.dirty = false;
    }

    function putBack(index, text, replacing) {
      const cells = context.model.sharedModel;
      cells.transact(() => {
        if (replacing) cells.deleteCell(index);
        cells.insertCell(index, { cell_type: "code", source: text, metadata: { trusted: true } });
      });
      notebook.activeCellIndex = index;
    }

    const offer = element("div", { className: "ps-missing-cell", role: "status" });
    offer.append(
      "This notebook has lost the cell that shows the studio.",
      element("button", {
        className: "jp-mod-styled jp-mod-accept",
        textContent: "Bring the studio back",
        onclick: () => putBack(0, `import studio\n\nstudio.screen("${SHIPPED.exec(context.path)?.[1] ?? "design"}")`),
      }),
    );

    // A cell that the user types into a notebook of their own is theirs to run.
    async function findScreen(opening) {
      if (panel.isDisposed || notebook.widgets.includes(screen) || !(opening || SHIPPED.test(context.path))) return;
      screen = notebook.widgets.find((cell) => isCode(cell) && opensStudio(source(cell)));
      panel.toggleClass("ps-notebook", Boolean(screen));
      offer.remove();
      if (screen) {
        screen.addClass("ps-screen-cell");
        app.restored.then(() => [app.shell.collapseLeft?.(), app.shell.collapseRight?.()]);
        await sessionContext.ready;
        return run();
      }
      if (!SHIPPED.test(context.path)) return;
      const index = notebook.widgets.findIndex((cell) => !isCode(cell) && opensStudio(unheaded(cell)));
      if (index >= 0) putBack(index, unheaded(notebook.widgets[index]), true);
      else panel.node.append(offer);
    }
    context.model.cells.changed.connect(() => setTimeout(findScreen));
    findScreen(true);

    let restarting = false;
    sessionContext.statusChanged.connect((_, status) => {
      if (status.endsWith("restarting")) restarting = true;
      else if (restarting && status === "idle") {
        restarting = false;
        run();
      }
    });
    sessionContext.ready.then(() => sessionContext.kernelChanged.connect((_, { newValue }) => newValue && run()));

    // Whether a key pressed here is meant for the studio, though the notebook would take it for a command on its cell.
    const astray = (target) =>
      app.shell.currentWidget === panel &&
      notebook.activeCell === screen &&
      screen?.hasClass("ps-screen-cell") &&
      (target === document.body || (notebook.node.contains(target) && !target.closest(".ps-root")));

    const life = new AbortController();
    panel.disposed.connect(() => life.abort());
    const takeKey = (event) => {
      if (event.key === "Tab" || !astray(event.target)) return;
      event.stopImmediatePropagation();
      root()?.focus({ preventScroll: true });
      if (root()?.dispatchEvent(new KeyboardEvent(event.type, event)) === false) event.preventDefault();
    };
    addEventListener("keydown", takeKey, { capture: true, signal: life.signal });

    new MutationObserver(() => {
      const place = root()?.querySelector("[data-place]")?.dataset.place;
      if (!place) return;
      sessionStorage.setItem(key(), place);
      if (root() === opened) return;
      opened = root();
      // Run All ends on the note under the studio, where its keys would be the notebook's commands.
      if (notebook.activeCell?.rendered) notebook.activeCellIndex = notebook.widgets.indexOf(screen);
      if (astray(document.activeElement)) opened.focus({ preventScroll: true });
    }).observe(notebook.node, { subtree: true, childList: true, attributeFilter: ["data-place", "data-theme"] });
  }

  const plugin = {
    id: "puzzle-studio:autorun",
    autoStart: true,
    activate(app) {
      document.head.append(element("style", { textContent: STYLE }));
      const seen = new WeakSet();
      const look = () => {
        const panel = app.shell.currentWidget;
        if (!panel?.hasClass("jp-NotebookPanel") || seen.has(panel)) return;
        seen.add(panel);
        panel.context.ready.then(() => adopt(app, panel));
      };
      app.shell.currentChanged.connect(look);
      app.restored.then(look);
    },
  };

  // JupyterLab loads an extension as a module container with these two functions.
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["puzzle-studio"] = { init() {}, get: async () => () => ({ __esModule: true, default: plugin }) };
})();
