// What a page under Voilà does for itself: take the keys, keep its place in its address, and tell of a lost server.

const LOST = "The connection is lost, so nothing done here now would be kept. This page carries on when the studio is back.";
const MOVED = "The studio was started again, with a new address. Open the address that it printed.";
const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
const [page, notice] = ["rendered_cells", "ps-connection"].map((id) => document.getElementById(id));
let leaving = false;

function follow() {
  const root = page.querySelector(".ps-root[data-theme]");
  if (document.activeElement === document.body) root?.focus({ preventScroll: true });
  const place = page.querySelector("[data-place]")?.dataset.place;
  const address = new URL(location);
  if (!place || address.searchParams.get("place") === place) return;
  address.searchParams.set("place", place);
  history.replaceState(null, "", address);
}

async function look() {
  const request = fetch(`${baseUrl}api/kernels/${kernelId}`, { cache: "no-store", signal: AbortSignal.timeout(15_000) });
  const status = await request.then(
    (reply) => reply.status,
    () => 0,
  );
  if (leaving) return;
  // What happened while the page was cut off never reaches it, so it loads afresh even if its kernel lives.
  if (status === 404 || (status === 200 && !notice.hidden)) return location.reload();
  if (status !== 200) {
    const text = status === 403 ? MOVED : LOST;
    if (notice.textContent !== text) Object.assign(notice, { hidden: false, textContent: text });
    page.inert = true;
  }
  if (status !== 403) setTimeout(look, 2000);
}

new MutationObserver(follow).observe(page, { subtree: true, childList: true, attributeFilter: ["data-place", "data-theme"] });
addEventListener("beforeunload", () => (leaving = true));
// Voilà ends the kernel as soon as the page starts to leave. A widget may speak before the next page comes, to no one.
for (const type of ["error", "unhandledrejection"]) {
  addEventListener(type, (event) => leaving && (event.error ?? event.reason)?.message === "Cannot send" && event.preventDefault());
}
// Going back to a page brings it out of the browser's memory, with its kernel ended.
addEventListener("pageshow", (event) => event.persisted && location.reload());
look();
