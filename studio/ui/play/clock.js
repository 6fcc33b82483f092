// Counts on from the kernel's last reading, and says when the page goes out of sight or comes back.

function render({ model, el }) {
  el.role = "timer";
  let since = performance.now();

  function show() {
    const [start, rate] = model.get("reading");
    const exact = Math.max(0, start + (rate * (performance.now() - since)) / 1000);
    const seconds = rate < 0 ? Math.ceil(exact) : Math.floor(exact);
    const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (el.textContent !== text) el.textContent = text;
    el.ariaLabel = rate < 0 ? "Time left" : "Time played";
    el.toggleAttribute("data-short", rate < 0 && seconds <= 30);
  }
  model.on("change:reading", () => {
    since = performance.now();
    show();
  });
  const ticking = setInterval(show, 200);
  const report = () => model.send({ visible: !document.hidden });
  document.addEventListener("visibilitychange", report);
  show();
  report();
  return () => {
    clearInterval(ticking);
    document.removeEventListener("visibilitychange", report);
  };
}
