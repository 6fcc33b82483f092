// The site round the page: whether the page sits in a frame, and the event that tells the site of a play.

export const isEmbedded = window.parent !== window;
// In the studio's preview the page has no address and no storage.
export const isPreview = location.protocol === "about:";

const EVENT_FORMAT = 1;

export const roundedSeconds = (play) => Math.max(0.1, Math.round(play.seconds * 10) / 10);

// Posts the event "started", "won" or "gave_up". Any site that frames the page gets it, so it names no player.
export function tellHost(event, game, { number }, play) {
  const { id, fingerprint, date = null, taps, hints } = play;
  const details = { id, game, fingerprint, date, number, seconds: roundedSeconds(play), taps, hints };
  window.parent.postMessage({ type: "puzzle-studio-play", format: EVENT_FORMAT, event, ...details }, "*");
}
