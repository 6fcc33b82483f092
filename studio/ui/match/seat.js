// Tells the kernel which tab this is. The tab makes and stores its key before anyone joins, so that a reload finds
// the seat even if no reply from the kernel ever reached the page.

const NAME = "puzzle-studio-seat";

function tabKey() {
  const fresh = crypto.getRandomValues(new Uint32Array(4)).join("-");
  try {
    if (!sessionStorage.getItem(NAME)) sessionStorage.setItem(NAME, fresh);
    return sessionStorage.getItem(NAME);
  } catch {
    return fresh; // The browser forbids storage, so after a reload the player takes their seat back by name.
  }
}

function render({ model }) {
  model.send({ key: tabKey() });
}
