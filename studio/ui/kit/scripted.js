// The end of every widget's script.
/* global render */

// anywidget gives a script two seconds to start. On a busy machine it can take longer, and anywidget then throws away
// every message from the kernel for good. So pass the messages straight to ipywidgets, and ask for what was missed.
async function recoverIfLate(manager, id) {
  const model = await manager.get_model(id);
  try {
    await model._handle_comm_msg({ content: { data: {} } }); // an empty message, to see whether it gets through
  } catch {
    const anywidgetModel = Object.getPrototypeOf(model);
    model.comm?.on_msg(Object.getPrototypeOf(anywidgetModel)._handle_comm_msg.bind(model));
    model.comm?.send({ method: "request_state" });
  }
}

// When a page opens, JupyterLab asks the kernel for the state of every widget, and lays the reply over what it has.
// That undoes any change that a background job made meanwhile, such as the first verdict. So ask again afterwards.
async function refreshOnceRestored(manager, id) {
  if (!manager.restored) return;
  if (!manager.restoredStatus) await new Promise((restored) => manager.restored.connect(restored));
  const model = await manager.get_model(id);
  if (model.comm_live) model.comm?.send({ method: "request_state" });
}

export default {
  // Not awaited, since anywidget holds all messages back until `initialize` has returned.
  initialize({ model }) {
    for (const mend of [recoverIfLate, refreshOnceRestored]) mend(model.widget_manager, model.get("own_id"));
  },
  render,
};
