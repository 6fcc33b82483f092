// A JupyterLab extension with no build step: it runs a studio notebook's cells when the notebook opens.
(() => {
  // Only these exact lines are ever run unasked, so a notebook from elsewhere cannot smuggle code in.
  const LINE = /^(import studio|studio\.screen\("[a-z]+"\)|studio\.(table|findings)\(\)|)$/;
  const source = (cell) => cell.model.sharedModel.getSource();
  const safe = (cell) => cell.model.type === "code" && source(cell).split("\n").every((line) => LINE.test(line));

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
    }`;

  async function open(app, panel) {
    await panel.context.ready;
    const screen = panel.content.widgets.find((cell) => safe(cell) && source(cell).includes("studio.screen("));
    if (!screen) return;
    panel.addClass("ps-notebook");
    screen.addClass("ps-screen-cell");
    app.restored.then(() => [app.shell.collapseLeft?.(), app.shell.collapseRight?.()]);
    await panel.sessionContext.ready;

    async function run() {
      const { model } = panel.context;
      const [dirty, before] = [model.dirty, panel.content.widgets.map(source).join()];
      for (const cell of panel.content.widgets.filter(safe)) await cell.constructor.execute(cell, panel.sessionContext);
      // Outputs alone are no reason to save, or to ask about saving.
      if (!dirty && before === panel.content.widgets.map(source).join()) model.dirty = false;
    }
    let restarting = false;
    panel.sessionContext.statusChanged.connect((_, status) => {
      if (status.endsWith("restarting")) restarting = true;
      else if (restarting && status === "idle") {
        restarting = false;
        run();
      }
    });
    await run();
  }

  const plugin = {
    id: "puzzle-studio:autorun",
    autoStart: true,
    activate(app) {
      document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
      const seen = new WeakSet();
      const look = () => {
        const panel = app.shell.currentWidget;
        if (!panel?.hasClass("jp-NotebookPanel") || seen.has(panel)) return;
        seen.add(panel);
        open(app, panel);
      };
      app.shell.currentChanged.connect(look);
      app.restored.then(look);
    },
  };

  // JupyterLab loads an extension as a module container with these two functions.
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["puzzle-studio"] = { init() {}, get: async () => () => ({ __esModule: true, default: plugin }) };
})();
