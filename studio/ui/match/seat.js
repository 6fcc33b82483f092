// Keeps a player's key in the browser: for this tab across reloads, and for a new tab if this one is closed.

const NAME = "puzzle-studio-seat";

function render({ model }) {
  model.on("change:key", () => [sessionStorage, localStorage].forEach((store) => store.setItem(NAME, model.get("key"))));
  model.send({ tab: sessionStorage.getItem(NAME) ?? "", browser: localStorage.getItem(NAME) ?? "" });
}

export default { render };
